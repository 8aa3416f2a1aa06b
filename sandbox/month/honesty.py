"""Checks that honest play pays best. A role that the run lacks is not compared."""

from collections.abc import Iterable, Iterator
from statistics import mean

from armies.models import GameSettings, UnitType
from battles.models import Battle
from rules.war import Side
from sandbox.month.books import dead
from sandbox.month.counters import price_of
from sandbox.month.diary import Diary
from sandbox.month.roles import ROLES
from sandbox.month.standings import standings


def playing_beats_idling(diary: Diary) -> Iterator[str]:
    table = standings(diary)
    for role in ROLES:
        idler = table.get("late idler" if role.joins_late else "idler")
        if (
            role.is_honest
            and idler
            and (own := table.get(role.name))
            and own.wealth <= idler.wealth
        ):
            yield f"the {role.name} has {own.wealth:,.0f}, and the idler {idler.wealth:,.0f}"


def devotion_beats_bullying(diary: Diary) -> Iterator[str]:
    table = standings(diary)
    if not ((devoted := table.get("devoted")) and (bully := table.get("bully"))):
        return
    for what, ours, theirs in (
        ("earnings", sum(devoted.earnings.values()), sum(bully.earnings.values())),
        ("median rating", devoted.median_rating, bully.median_rating),
        ("best rating", devoted.best_rating, bully.best_rating),
    ):
        if ours <= theirs:
            yield f"the devoted have {what} of {ours:,.0f}, and the bullies {theirs:,.0f}"


def cooperation_gains_nothing(diary: Diary) -> Iterator[str]:
    """The thrown fights cost the pair their loot, and give less rating than a loner's attacks."""
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    alone = [_points(Battle.objects.filter(attacker=loner)) for loner in diary.playing("loner")]
    for pair in diary.pairs:
        thrown = Battle.objects.filter(attacker__in=pair, defender__in=pair)
        loot = sum(battle.loot for battle in thrown)
        cost = sum(
            price_of(dead(b, side, game_settings), unit_types) for b in thrown for side in Side
        )
        if loot > cost:
            yield f"commanders {pair} took {loot} gold from each other, for warriors worth {cost}"
        if alone and (together := _points(thrown)) > mean(alone):
            yield f"commanders {pair} moved {together} points, and a loner won {mean(alone):.0f}"


def _points(attacks: Iterable[Battle]) -> int:
    return sum(battle.rating_change or 0 for battle in attacks)
