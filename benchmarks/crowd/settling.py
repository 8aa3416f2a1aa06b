"""A tournament of 10,000 entries is settled, while a player moves."""

import time
from datetime import timedelta
from random import Random
from statistics import median

from armies.models import Commander, UnitType
from benchmarks.crowd.guests import Findings, own_moves, repeating, seated
from fronts.models import Entry, Tournament
from fronts.models.wars import WarArmy
from fronts.services.lords import store_army
from heroes_lib.moments import today
from sandbox.copies import insert_copies
from sandbox.harness.site import Site
from sandbox.plans import random_plan

_ENTRIES = 10_000
_MOST_SECONDS = 60


def measure(site: Site, seconds: float) -> Findings:
    with site.serve() as server, seated(server, 1, 1) as [player]:
        idle = median(own_moves(player, seconds))
        _enter_yesterday()
        player.moves.clear()
        began = time.perf_counter()
        player.client.get("/battles/wars/")
        first_visit = time.perf_counter() - began
        with repeating([lambda: player.play_unhurried(0.1)]):
            while Tournament.objects.due().exists():
                time.sleep(0.5)
        took = time.perf_counter() - began
    placed, waits = Entry.objects.exclude(place=None).count(), [wait for _, wait in player.moves]
    yield f"{placed:,} entries placed in {took:.0f} s", placed == _ENTRIES and took <= _MOST_SECONDS
    yield f"the visit that began it took {1000 * first_visit:.0f} ms", True
    figures = (f"{1000 * each:.0f} ms" for each in (idle, median(waits), max(waits)))
    yield "a card move: {} idle, {} meanwhile, {} at worst".format(*figures), True


def _enter_yesterday() -> None:
    army, rng = store_army(WarArmy.numbered(0, UnitType.objects.by_key())), Random(0)
    insert_copies(
        Commander.objects.create_user("Entrant"),
        ({"username": f"Entrant {n}", "username_key": f"entrant {n}"} for n in range(1, _ENTRIES)),
    )
    tournament = Tournament.objects.create(day=today() - timedelta(days=1), army=army)
    Entry.objects.bulk_create(
        Entry(tournament=tournament, commander=each, plan=random_plan(army.warriors, rng).record)
        for each in Commander.objects.filter(username__startswith="Entrant")
    )
