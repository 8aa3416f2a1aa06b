"""What the rules of fair play need to know of a commander's recent battles."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Q

from armies.models import Commander
from battles.models import Battle
from rules.war import Side
from rules.war.fair_play import Barrier, Defence, FairPlay


class RecentAttacks:
    """One commander's attacks in the period, and what they bar at one moment."""

    def __init__(self, attacker: Commander, fair_play: FairPlay, now: datetime) -> None:
        self._attacker, self._fair_play, self._now = attacker, fair_play, now
        self._times: dict[int | None, list[datetime]] = defaultdict(list)
        attacks = attacker.attacks.since(now - fair_play.period).filter(against_computer=False)
        for defender_id, fought_at in attacks.values_list("defender", "fought_at"):
            self._times[defender_id].append(fought_at)

    def barrier(self, defender: Commander) -> Barrier | None:
        return self._fair_play.barrier(
            self._attacker, defender, self._times[defender.pk], self._now
        )

    def left(self, defender: Commander) -> int:
        return self._fair_play.attacks_left(self._times[defender.pk])


def defences_since(defender: Commander, since: datetime) -> list[Defence]:
    rows = defender.defences.since(since).values_list("fought_at", "winner", "defender_losses")
    return [Defence(fought_at, winner == Side.ATTACKER, dead) for fought_at, winner, dead in rows]


def winners_since(attacker: Commander, defender: Commander, since: datetime) -> list[Side | None]:
    """Of the battles between these two, by the side that each has now."""
    between = Q(attacker=attacker, defender=defender) | Q(attacker=defender, defender=attacker)
    rows = Battle.objects.since(since).filter(between).values_list("attacker", "winner")
    return [
        (Side(winner) if attacked_by == attacker.pk else Side(winner).enemy) if winner else None
        for attacked_by, winner in rows
    ]
