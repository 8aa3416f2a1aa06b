"""A few rich commanders, and few shields to keep them from each other's throats."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from armies.models import Army, Commander, GameSettings, Troop, UnitType
from armies.services.wounded import admit_wounded
from circles.services.seats import join, open_circle
from rules.war.tournament import SMALL_FIELD
from sandbox.harness.sessions import signed_in_cookies

COMMANDERS = 8
#: Every purchase is so many of one type, so its cost in the ledger tells what was bought.
RECRUITS = 25


@dataclass(frozen=True)
class World:
    """How things stood before the first operation."""

    commanders: list[Commander]
    #: The same, and as many more as keep the lords from joining a tournament and taking its prizes.
    entrants: list[Commander]
    #: Two devices for each, with their cookies.
    sessions: list[tuple[Commander, dict[str, str]]]
    warriors: dict[int, Counter[str]]
    prices: dict[str, int]
    computer_army: Army
    income_counted_at: datetime


def create_world() -> World:
    GameSettings.objects.update(
        starting_gold=10_000_000,
        gold_cap=1_000_000_000,
        paid_card_wins_per_day=1000,
        fair_fights_per_day=1000,
        lost_defences_for_shield=0,
    )
    prices = dict(UnitType.objects.values_list("key", "price"))
    if len(set(prices.values())) < len(prices):
        raise ValueError("The audit tells unit types apart by their prices.")
    first = Commander.objects.count()
    entrants = [Commander.objects.create_user(f"Banker {first + n}") for n in range(SMALL_FIELD)]
    commanders = entrants[:COMMANDERS]
    hours_ago = timezone.now() - timedelta(hours=5)
    bankers = Commander.objects.filter(pk__in=[commander.pk for commander in commanders])
    bankers.update(income_counted_at=hours_ago)
    # A short run can't count on a lost defence to leave any wounded.
    axemen = Counter({UnitType.objects.get(key="axe").unit: 3})
    for army in Army.objects.filter(commander__in=commanders):
        admit_wounded(army, axemen, timezone.now() + timedelta(days=1))
    for organiser, friend in zip(commanders[::2], commanders[1::2], strict=True):
        join(open_circle(Player(organiser), "Bankers", "One", "UTC"), Player(friend), "Other")
    return World(
        commanders=commanders,
        entrants=entrants,
        sessions=[(commander, signed_in_cookies(commander)) for commander in commanders * 2],
        warriors={commander.pk: warriors_of(commander) for commander in commanders},
        prices=prices,
        computer_army=Army.objects.get(commander__ladder_rank=1),
        income_counted_at=hours_ago,
    )


def warriors_of(commander: Commander) -> Counter[str]:
    """Standing and wounded."""
    warriors = Counter[str]()
    for rows in (Troop.objects.filter(army__commander=commander), commander.wounded.all()):
        for row in rows:
            warriors[row.unit_type_id] += row.count
    return warriors
