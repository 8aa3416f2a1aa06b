"""The site's figures. Games and gold are read by the day or the sample, never whole."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q, Sum

from armies.models import Commander, LedgerEntry
from battleofcards.models import CardGame
from battles.models import Battle
from heroes_lib.moments import end_of, today
from rules.war import Side

DAYS = 14
#: Win rates are taken over this many of the latest battles, and of the latest card games.
SAMPLE = 1000


class Day(NamedTuple):
    day: date
    new_players: int
    active_players: int
    card_games: int
    battles: int
    gold_made: int
    gold_spent: int


class WinCounts(NamedTuple):
    """Contests and those won, each counted under some key."""

    played: Counter[str]
    won: Counter[str]

    def add(self, key: str, *, won: bool) -> None:
        self.played[key] += 1
        self.won[key] += won


def recent_days() -> list[Day]:
    """Oldest first. A day that is over is counted once by each server process."""
    days = [today() - timedelta(days=ago) for ago in range(DAYS - 1, 0, -1)]
    return [*map(_finished_day, days), _count(today())]


def _finished_day(day: date) -> Day:
    if (counted := cache.get(key := f"figures-{day}")) is None:
        cache.set(key, counted := _count(day), timedelta(days=DAYS).total_seconds())
    return Day(*counted)


def _count(day: date) -> Day:
    def during(field: str) -> Q:
        end = end_of(day)
        return Q((f"{field}__gte", end - timedelta(days=1)), (f"{field}__lt", end))

    battles = Battle.objects.filter(during("fought_at")).order_by()
    games = CardGame.objects.filter(during("finished_at")).order_by()
    attackers = battles.exclude(attacker=None).values("attacker")
    gold = LedgerEntry.objects.filter(during("created_at")).aggregate(
        made=Sum("amount", filter=Q(amount__gt=0), default=0),
        spent=Sum("amount", filter=Q(amount__lt=0), default=0),
    )
    return Day(
        day,
        new_players=Commander.objects.filter(during("date_joined"), ladder_rank=None).count(),
        active_players=attackers.union(games.exclude(player=None).values("player")).count(),
        card_games=games.count(),
        battles=battles.count(),
        gold_made=gold["made"],
        gold_spent=-gold["spent"],
    )


def player_counts() -> dict[str, int]:
    players = Commander.objects.filter(ladder_rank=None)
    return players.aggregate(all=Count("pk"), banned=Count("pk", filter=Q(is_active=False)))


def battle_tallies() -> tuple[WinCounts, dict[str, WinCounts]]:
    """Attackers by rule set; and for each rule set, armies by their most numerous type."""
    attackers, armies = WinCounts(Counter(), Counter()), dict[str, WinCounts]()
    sides = [f"report__{side}__before" for side in Side]
    latest = Battle.objects.order_by("-pk").values_list("rules", "winner", *sides)[:SAMPLE]
    for rules, winner, *troops in latest:
        attackers.add(rules, won=winner == Side.ATTACKER)
        by_type = armies.setdefault(rules, WinCounts(Counter(), Counter()))
        for side, counts in zip(Side, troops, strict=True):
            by_type.add(max(sorted(counts), key=counts.get), won=winner == side)
    return attackers, armies


def card_tally() -> WinCounts:
    """By rule set. Practice, with its undo, is left out."""
    games = CardGame.objects.over().exclude(origin=CardGame.Origin.PRACTICE)
    tally = WinCounts(Counter(), Counter())
    for rules, status in games.order_by("-pk").values_list("rules", "status")[:SAMPLE]:
        tally.add(rules, won=status == CardGame.Status.WON)
    return tally
