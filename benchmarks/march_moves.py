"""How long a move on the March takes on a real server, and how much its first load weighs.

python -m benchmarks.march_moves
"""

import json
import re
import time
from html import unescape
from statistics import median, quantiles

from sandbox.harness.client import Client, Response
from sandbox.harness.site import scratch_site

RUNS = 15
_CARD = re.compile(r'class="card[^"]*" name="move" value="(\w+)"(?:[^>]*data-odds="([^"]+)")?')
_COMPANY = re.compile(r'name="send" value="(\w+)"([^>]*)')


def first_load(client: Client) -> int:
    """The table with all that it fetches, compressed."""
    page = client.get("/march/")
    wanted = re.sub(r"<template.*?</template>|<link rel=\"apple[^>]*", "", page.text, flags=re.S)
    files = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', wanted))
    return page.size + sum(client.get(path).size for path in files)


def next_move(page: Response) -> dict[str, object]:
    """The first card, with the fewest companies that are likely to win, or else with all."""
    code, odds = _CARD.findall(page.text)[0]
    companies = _COMPANY.findall(page.text)
    ready = sum(1 << place for place, (_, rest) in enumerate(companies) if "disabled" not in rest)
    rows = json.loads(unescape(odds or "[]"))
    likely = [choice for choice, row in enumerate(rows) if row[0] >= 70 and not choice & ~ready]
    choice = min(likely, key=int.bit_count, default=ready)
    sent = [key for place, (key, _) in enumerate(companies) if choice >> place & 1]
    return {"run": page.field("run"), "step": page.field("step"), "move": code, "send": sent}


def odds_on(page: Response) -> set[str]:
    return {odds for _, odds in _CARD.findall(page.text) if odds}


def main() -> None:
    times: dict[str, list[float]] = {"floor": [], "new odds": [], "other": [], "last": []}
    with (
        scratch_site(DJANGO_SETTINGS_MODULE="benchmarks.load.settings") as site,
        site.serve() as server,
        Client(server, headers={"Accept-Encoding": "gzip"}) as client,
    ):
        client.post("/march/new/")
        print(f"First load: {first_load(client) / 1000:.0f} KB")
        for _ in range(RUNS):
            client.post("/march/new/")
            page = client.get("/march/")
            while page.field("run"):
                form, known = next_move(page), odds_on(page)
                began = time.perf_counter()
                client.get("/floor/")
                between = time.perf_counter()
                page = client.post("/march/", form, {"HX-Request": "true"})
                kind = "new odds" if odds_on(page) - known else "other"
                times[kind if page.field("run") else "last"].append(time.perf_counter() - between)
                times["floor"].append(between - began)
    floor = median(times["floor"])
    for kind, seconds in times.items():
        middle, worst = median(seconds), quantiles(seconds, n=100, method="inclusive")[-1]
        figures = f"{1000 * middle:.1f} ms, {middle / floor:.1f} floors"
        print(
            f"{kind}: {len(seconds)} requests, median {figures}, 99% within {1000 * worst:.0f} ms"
        )


if __name__ == "__main__":
    main()
