"""One address does its worst within the default limits, while a player elsewhere moves."""

import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from random import randrange
from statistics import median

from armies.models import Commander
from benchmarks.crowd.guests import Findings, Guest, client_at, own_moves, repeating, seated
from sandbox.harness.client import Client, Response
from sandbox.harness.site import Site

_MOST_TIMES_IDLE = 5
_ACCOUNT = {"username": "Greedy", "password": "correct-horse-9"}


def _as_a_stranger(client: Client) -> Client:
    """A made-up session each time, so as to get as many turns as an address can."""
    client.cookies["sessionid"] = secrets.token_hex(16)
    return client


def wrong_passwords(client: Client) -> Response:
    guess = {"username": secrets.token_hex(6), "password": "guess"}
    return _as_a_stranger(client).post("/accounts/login/", guess)


def right_passwords(client: Client) -> Response:
    return _as_a_stranger(client).post("/accounts/login/", _ACCOUNT)


def simulations(client: Client, most: int = 4999) -> Response:
    """Of new armies each time, so that none is remembered."""
    keys = ("axe", "spear", "sword", "cavalry", "archer")
    counts = "&".join(f"{side}.{key}={most - randrange(99)}" for side in "ad" for key in keys)
    return _as_a_stranger(client).get(f"/battles/simulator/?sample=1&{counts}")


def small_simulations(client: Client) -> Response:
    return simulations(client, 110)


def great_simulations(client: Client) -> Response:
    return simulations(client, 199_999)


def hints(client: Client) -> Response:
    if "sessionid" not in client.cookies:
        client.post("/cards/new/", {"rules": "donsol"})
    table = client.get("/cards/")
    return client.post("/cards/hint/", {"game": table.field("game"), "step": 0})


def deals(client: Client) -> Response:
    return _as_a_stranger(client).post("/cards/new/", {"winnable": "on"})


def marches(client: Client) -> Response:
    """A new road each time, whose odds are all new."""
    answer = _as_a_stranger(client).post("/march/new/")
    return client.get(answer.location) if answer.location else answer


def pages(client: Client) -> Response:
    return _as_a_stranger(client).get("/battles/rules/")


def static_files(client: Client) -> Response:
    return _as_a_stranger(client).get("/static/art/cards.svg")


def health_checks(client: Client) -> Response:
    return _as_a_stranger(client).get("/healthz")


#: What is asked for, and over how many connections.
GREEDS: dict[Callable[[Client], Response], int] = {
    **dict.fromkeys([wrong_passwords, right_passwords], 16),
    **dict.fromkeys([small_simulations, simulations, great_simulations], 16),
    **dict.fromkeys([hints, deals, marches, static_files, health_checks], 16),
    pages: 200,
}


def measure(site: Site, seconds: float) -> Findings:
    with site.serve() as server, seated(server, 1, 1) as [player]:
        Commander.objects.create_user(_ACCOUNT["username"], password=_ACCOUNT["password"])
        idle = _median_move(player, seconds)
        yield f"{'nothing':24}{idle:6.1f} ms", True
        for address, (greed, connections) in enumerate(GREEDS.items(), start=1):
            answers = Counter[int]()
            with ExitStack() as stack:
                clients = [
                    stack.enter_context(client_at(server, address)) for _ in range(connections)
                ]
                with repeating([partial(_ask, greed, client, answers) for client in clients]):
                    slowed = _median_move(player, seconds)
            name = f"{greed.__name__.replace('_', ' ')} × {connections}"
            is_met = slowed <= _MOST_TIMES_IDLE * idle and max(answers) < 500
            yield (
                f"{name:24}{slowed:6.1f} ms, {slowed / idle:.1f}×; answers {dict(answers)}",
                is_met,
            )


def _ask(greed: Callable[[Client], Response], client: Client, answers: Counter[int]) -> None:
    answers[greed(client).status] += 1


def _median_move(player: Guest, seconds: float) -> float:
    return 1000 * median(own_moves(player, seconds) or [float("inf")])
