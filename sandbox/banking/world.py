"""A few rich commanders, and no rule of fair play to keep them from each other's throats."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Sum
from django.utils import timezone

from armies.models import Army, Commander, GameSettings, Troop, UnitType

COMMANDERS = 8
#: Every purchase is so many of one type, so its cost in the ledger tells what was bought.
RECRUITS = 25
#: Forecasts only read, and would take most of the time.
RATE_LIMITS = "attack=1000000/60, forecast=1/86400"


@dataclass(frozen=True)
class World:
    """How things stood before the first operation."""

    commanders: list[Commander]
    warriors: dict[int, Counter[str]]
    prices: dict[str, int]
    computer_army_id: int
    income_counted_at: datetime


def create_world() -> World:
    GameSettings.objects.update(
        starting_gold=10_000_000,
        gold_cap=1_000_000_000,
        paid_card_wins_per_day=1000,
        attacks_per_period=1_000_000,
        lost_defences_for_shield=0,
        shield_last_army=False,
    )
    prices = dict(UnitType.objects.values_list("key", "price"))
    if len(set(prices.values())) < len(prices):
        raise ValueError("The audit tells unit types apart by their prices.")
    commanders = [Commander.objects.create_user(f"Banker {number}") for number in range(COMMANDERS)]
    hours_ago = timezone.now() - timedelta(hours=5)
    Commander.objects.update(income_counted_at=hours_ago)
    return World(
        commanders=commanders,
        warriors={commander.pk: warriors_of(commander) for commander in commanders},
        prices=prices,
        computer_army_id=Army.objects.get(commander__ladder_rank=1).pk,
        income_counted_at=hours_ago,
    )


def warriors_of(commander: Commander) -> Counter[str]:
    troops = Troop.objects.filter(army__commander=commander)
    return Counter(dict(troops.values_list("unit_type").annotate(Sum("count"))))
