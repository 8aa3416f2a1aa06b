"""Fills a new site with commanders, and prints as JSON the requests that some of them will make.

It runs in a process of its own for each site, as Django can be set up only once.
"""
# ruff: noqa: E402

import json
import sys
from datetime import timedelta
from random import Random
from typing import Any

import django

django.setup()

from django.db import connection
from django.utils import timezone

from armies.models import Army, Commander, Troop, UnitType
from battleofcards.models import CardGame
from battleofcards.services import deals, play
from battleofcards.sessions import SessionStore
from battles.queries.matchups import Matchup
from battles.services.attacks import (
    Orders,
    attack,
)
from benchmarks.load.circle import busy_circle
from heroes_lib.tokens import new_token
from rules.cards import BATTLE, Game, write
from rules.cards.coach import autoplay
from rules.circles.programmes import MAX_MEMBERS
from rules.war import BattleRules
from sandbox.copies import insert_copies
from sandbox.harness.sessions import signed_in_cookies

#: Each battle has two sides, so this gives every commander ten on average.
ATTACKS_EACH = 5


def populate(size: int, rng: Random) -> list[int]:
    first, second = (Commander.objects.create_user(name) for name in ("First", "Second"))
    army, target = first.armies.all()[0], second.armies.all()[0]
    stamp = Matchup.load(first, army, target).stamp
    battle = attack(first, Orders(army.pk, target.pk, BattleRules.BASIC, army.counts(), stamp))

    insert_copies(
        first,
        (
            {
                "username": f"Player {n}",
                "username_key": f"player {n}",
                "rating": int(rng.gauss(1000, 120)),
                "has_army": True,
            }
            for n in range(size)
        ),
    )
    ids = list(Commander.objects.filter(pk__gt=second.pk).values_list("pk", flat=True))
    keys = list(UnitType.objects.by_key())
    troops = {
        (pk, slot): {
            key: 1 + int(rng.lognormvariate(3, 1)) for key in rng.sample(keys, rng.randint(1, 5))
        }
        for pk in ids
        for slot in (1, 2)
    }
    insert_copies(
        army,
        (
            {
                "commander_id": pk,
                "slot": slot,
                "size": sum(counts.values()),
            }
            for (pk, slot), counts in troops.items()
        ),
    )
    armies = list(
        Army.objects.filter(commander__gt=second.pk).values_list("pk", "commander", "slot")
    )
    insert_copies(
        Troop.objects.all()[0],
        (
            {"army_id": army_id, "unit_type_id": key, "count": count}
            for army_id, pk, slot in armies
            for key, count in troops[pk, slot].items()
        ),
    )
    now, adapt = timezone.now(), connection.ops.adapt_datetimefield_value
    insert_copies(
        battle,
        (
            {
                "token": new_token(),
                "unread": False,
                "attacker_id": pk,
                "defender_id": rng.choice(ids),
                "fought_at": adapt(now - timedelta(days=30) * rng.random()),
            }
            for _ in range(ATTACKS_EACH)
            for pk in ids
        ),
    )
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    return ids


def visitor(commander: Commander, rival: Commander, rng: Random) -> dict[str, Any]:
    """A signed-in player at a fresh deal of their own, with the coach's moves to its end."""
    cookies, deck = signed_in_cookies(commander), BATTLE.shuffled(rng)
    session = SessionStore(cookies["sessionid"])
    play.start(session, commander, deals.Deal(BATTLE.key, CardGame.Origin.RANDOM, write(deck)))
    assert session.game
    return {
        "cookies": cookies,
        "army": commander.armies.all()[0].pk,
        "rival": rival.pk,
        "rival_army": rival.armies.all()[0].pk,
        "name": rival.username.replace(" ", "+"),
        "part_of_name": rival.username[1:].replace(" ", "+"),
        "report": commander.attacks.all()[0].token,
        "game": session.game.token,
        "moves": [str(move) for move in autoplay(Game.start(BATTLE, deck))],
    }


def main(size: int, visitors: int) -> None:
    rng = Random(1)
    chosen = list(Commander.objects.filter(pk__in=rng.sample(populate(size, rng), 2 * visitors)))
    pairs = zip(chosen[::2], chosen[1::2], strict=True)
    others = Commander.objects.filter(ladder_rank=None).exclude(pk__in=[each.pk for each in chosen])
    members = [*chosen[::2], *others[: MAX_MEMBERS - visitors]]
    shared = {"circle": busy_circle(members, rng).get_absolute_url()}
    json.dump([visitor(commander, rival, rng) | shared for commander, rival in pairs], sys.stdout)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
