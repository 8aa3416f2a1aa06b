"""What the rules of fair play need to know of a commander's recent battles."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q
from django.utils.functional import cached_property

from armies.models import Commander, Troop, Wounded
from battles.models import Battle
from rules.war import Side
from rules.war.fair_play import Barrier, Defence, FairPlay
from rules.war.income import Income


class RecentAttacks:
    """One commander's attacks in the period, and what they bar at one moment."""

    def __init__(self, attacker: Commander, fair_play: FairPlay, now: datetime) -> None:
        self._attacker, self._fair_play, self._now = attacker, fair_play, now

    @cached_property
    def _times(self) -> dict[int, list[datetime]]:
        times = defaultdict(list)
        attacks = self._attacker.attacks.since(self._now - self._fair_play.period)
        rows = attacks.filter(against_computer=False).values_list("defender", "fought_at")
        for defender_id, fought_at in rows:
            times[defender_id].append(fought_at)
        return times

    def barrier(self, defender: Commander) -> Barrier | None:
        times = [] if defender.is_computer else self._times[defender.pk]
        return self._fair_play.barrier(self._attacker, defender, times, self._now)

    def left(self, defender: Commander) -> int:
        return self._fair_play.attacks_left(self._times[defender.pk])


def defences_since(defender: Commander, since: datetime) -> list[Defence]:
    rows = defender.defences.since(since).values_list(
        "fought_at", "winner", "defender_losses", "harm"
    )
    return [Defence(when, winner == Side.ATTACKER, dead, harm) for when, winner, dead, harm in rows]


def results_since(
    attacker: Commander, defender: Commander, since: datetime
) -> list[tuple[datetime, Side | None]]:
    """When these two have fought, and who won, by the side that each has now."""
    between = Q(attacker=attacker, defender=defender) | Q(attacker=defender, defender=attacker)
    rows = (
        Battle.objects.since(since).filter(between).values_list("fought_at", "attacker", "winner")
    )
    return [
        (when, (Side(winner) if by == attacker.pk else Side(winner).enemy) if winner else None)
        for when, by, winner in rows
    ]


def wealth_of(commanders: Sequence[Commander], income: Income) -> list[int]:
    """For each: their gold, and the price of their warriors, the wounded included."""
    wealth = {each.pk: each.purse(income).gold for each in commanders}
    troops = Troop.objects.filter(army__commander__in=commanders)
    warriors = list(troops.values_list("army__commander", "count", "unit_type__price"))
    if any(each.wounded_due_at for each in commanders):
        wounded = Wounded.objects.filter(commander__in=commanders)
        warriors += wounded.values_list("commander", "count", "unit_type__price")
    for commander_id, count, price in warriors:
        wealth[commander_id] += count * price
    return [wealth[each.pk] for each in commanders]
