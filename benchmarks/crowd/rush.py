"""Two hundred players move, while others ask for reviews, forecasts and wars with the lords."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import median, quantiles

from benchmarks.crowd.greedy import simulations
from benchmarks.crowd.guests import Findings, Guest, client_at, own_moves, repeating, seated, watch
from fronts.models import War
from sandbox.harness.client import Client, Response
from sandbox.harness.site import Site
from sandbox.plans import as_fields, random_plan

_PLAYERS = 200
#: Seconds for which a player thinks before a move.
_THOUGHTS = (5, 0)
#: Seconds between one computation and the next, which keeps each address within its limits.
_PAUSE = 3


def review(client: Client) -> Response:
    guest = Guest(client)
    guest.deal()
    token = guest.stamp()["game"]
    while guest.legal_moves():
        guest.play()
    return client.post(f"/cards/games/{token}/review/")


def forecast(client: Client) -> Response:
    return simulations(client, most=200)


def war(client: Client) -> Response:
    address = client.post("/battles/wars/new/", {"opponent": "queen"}).location
    host = War.objects.get(token=address.split("/")[-2]).host
    return client.post(f"{address}seal/", as_fields(random_plan(host.army, Random()).record))


def measure(site: Site, seconds: float) -> Findings:
    with site.serve() as server, seated(server, _PLAYERS, _PLAYERS) as players:
        yield f"{'idle':22}{_describe(own_moves(players[0], seconds), seconds)}", True
        for thought in _THOUGHTS:
            answers = Counter[tuple[str, int]]()
            with ExitStack() as stack:
                others = [
                    partial(_ask, job, stack.enter_context(client_at(server, address)), answers)
                    for address, job in enumerate([review, forecast, war] * 2, start=_PLAYERS)
                ]
                moving = [partial(player.play_unhurried, thought) for player in players]
                with repeating([*moving, *others]):
                    time.sleep(thought)
                    waits = watch(players, seconds)
            is_met = all(status < 400 for _, status in answers)
            yield f"{f'thinking for {thought} s':22}{_describe(waits, seconds)}", is_met
            yield f"{'':22}the others' answers: {dict(answers)}", True


def _ask(
    job: Callable[[Client], Response], client: Client, answers: Counter[tuple[str, int]]
) -> None:
    answers[job.__name__, job(client).status] += 1
    time.sleep(_PAUSE)


def _describe(waits: list[float], seconds: float) -> str:
    return (
        f"median {1000 * median(waits):.0f} ms, "
        f"99th percentile {1000 * quantiles(waits, n=100, method='inclusive')[-1]:.0f} ms, "
        f"{len(waits) / seconds:.0f} moves/s"
    )
