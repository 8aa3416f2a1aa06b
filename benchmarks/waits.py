"""How long a player waits for the pages that compute something, and for a start of the server.

Run as `python -m benchmarks.waits`. It exits with 1 if a target is missed.
"""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from rules.cards import RULE_SETS
from sandbox.harness.client import Client, Response
from sandbox.harness.server import Server
from sandbox.harness.site import scratch_site

TRIES = 7
GAMES = 15
_MOVE_BUTTON = re.compile(r'(<button[^>]* name="move" value="([^"]+)"[^>]*>)')
_FILE = re.compile(r'"(/static/[^"#]+)')
#: With the first move, when sound is chosen, or when the site is installed.
_FETCHED_LATER = re.compile(
    r'<template id="later">.*?</template>|data-script=".*?"|rel="(apple-touch-icon|manifest)".*?>',
    re.DOTALL,
)
_COMPRESSED = {"Accept-Encoding": "gzip"}
_FIRST_LOAD_KB = 45
#: Seconds, for the slowest try.
TARGETS = {"attack page, 100 a side": 0.3, "attack page, 1,000 a side": 0.3}
TARGETS |= {"hint": 0.1, "review": 3.0, "balance lab": 3.0}

Waits = dict[str, list[float]]


def timed(request: Callable[[], Response]) -> float:
    began = time.perf_counter()
    if (status := request().status) not in (200, 302):
        sys.exit(f"A request answered {status}.")
    return time.perf_counter() - began


def war_waits(server: Server) -> Waits:
    """Each try has other armies or stats, so that no cached result is timed."""
    from armies.models import Commander, UnitType
    from armies.services.armies import found_army
    from rules.war import Army
    from sandbox.harness.sessions import signed_in_cookies

    units = [each.unit for each in UnitType.objects.all()]
    admin, enemy = Commander.objects.get(is_superuser=True), Commander.objects.create_user("Enemy")
    waits: Waits = {}
    with Client(server, signed_in_cookies(admin)) as client:
        for size in (100, 1000, 999_000):
            for extra in range(TRIES):
                value = Army.of(dict.fromkeys(units, size // 5)).plus({units[1]: extra})
                ours, theirs = (found_army(each, "", value).pk for each in (admin, enemy))
                url = f"/battles/attack/{theirs}/"
                page = partial(client.get, f"{url}?army={ours}")
                waits.setdefault(f"attack page, {size:,} a side", []).append(timed(page))
                # Another party than the page's, whose odds are remembered.
                odds = partial(client.get, f"{url}odds/?army={ours}&count_{units[0].key}=1")
                waits.setdefault(f"odds after a press, {size:,} a side", []).append(timed(odds))
                if size == 1000:
                    ask = partial(client.get, f"{url}details/?army={ours}")
                    waits.setdefault("suggest an order", []).append(timed(ask))
        axe = UnitType.objects.filter(key="axe").values()[0]
        lab = f"/admin/armies/unittype/{axe['id']}/lab/"
        waits["balance lab"] = [
            timed(partial(client.post, lab, {**axe, "hp": 4 + extra})) for extra in range(TRIES)
        ]
    return waits


def play_game(client: Client, rng: Random, waits: Waits) -> str:
    """A whole game, with a hint before every move. The player follows nine hints in ten."""
    client.post("/cards/new/", {"rules": rng.choice(list(RULE_SETS))})
    page = client.get("/cards/")
    token = page.field("game")
    while step := page.field("step"):
        stamp = {"game": token, "step": step}
        waits["hint"].append(timed(partial(client.post, "/cards/hint/", stamp)))
        buttons = _MOVE_BUTTON.findall(client.get("/cards/").text)
        moves = [(move, "pointed-at" in tag) for tag, move in buttons if "disabled" not in tag]
        hinted = [move for move, is_hinted in moves if is_hinted]
        move = hinted[0] if rng.random() < 0.9 else rng.choice(moves)[0]
        waits["card move"].append(timed(partial(client.post, "/cards/", stamp | {"move": move})))
        page = client.get("/cards/")
    return token


def card_waits(server: Server) -> Waits:
    rng = Random(1)
    waits: Waits = defaultdict(list)
    with Client(server) as player:
        for _ in range(GAMES):
            review = f"/cards/games/{play_game(player, rng, waits)}/review/"
            waits["review"].append(timed(partial(player.post, review)))
    print(f"{GAMES} whole games, of {len(waits['hint']) / GAMES:.0f} moves on average")
    return waits


def first_load(server: Server) -> tuple[float, float]:
    """Kilobytes of the table as sent to a Russian browser, and of all that it may fetch later."""
    with Client(server, headers={**_COMPRESSED, "Accept-Language": "ru"}) as client:
        client.post("/cards/new/")
        page = client.get("/cards/")
        html = page.text
        sizes = {path: client.get(path).size for path in _FILE.findall(html)}
    at_once = sum(sizes[path] for path in set(_FILE.findall(_FETCHED_LATER.sub("", html))))
    return (page.size + at_once) / 1000, (sum(sizes.values()) - at_once) / 1000


def main() -> None:
    with scratch_site(HEROES_RATE_LIMITS="search=999/60,hint=9999/60") as site:
        starts = []
        for _ in range(1 + TRIES):
            began = time.perf_counter()
            with site.serve():
                starts.append(time.perf_counter() - began)
        site.set_up_django()
        with site.serve() as server:
            waits = card_waits(server) | war_waits(server)
            kilobytes, later = first_load(server)
    missed = kilobytes > _FIRST_LOAD_KB
    print(f"the table: {kilobytes:.1f} KB{' MISSED' if missed else ''}, and {later:.1f} KB later")
    for name, times in (waits | {"first start": starts[:1], "later start": starts[1:]}).items():
        late = max(times) > TARGETS.get(name, float("inf"))
        missed |= late
        figures = f"{1000 * median(times):6.0f} ms, at worst {1000 * max(times):6.0f}"
        print(f"{name:28} {figures}{'  MISSED' if late else ''}")
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
