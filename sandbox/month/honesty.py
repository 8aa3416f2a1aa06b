"""Checks that honest play pays best. A role that the run lacks is not compared."""

from collections.abc import Iterator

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
    """Gold is reckoned exactly, from the thrown fights. Rating is compared with the loners'."""
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    for pair in diary.pairs:
        thrown = Battle.objects.filter(attacker__in=pair, defender__in=pair)
        loot = sum(battle.loot for battle in thrown)
        cost = sum(
            price_of(dead(b, side, game_settings), unit_types) for b in thrown for side in Side
        )
        if loot > cost:
            yield f"commanders {pair} took {loot} gold from each other, for warriors worth {cost}"
    table = standings(diary)
    accomplice, loner = table.get("accomplice"), table.get("loner")
    if accomplice and loner and accomplice.best_rating > loner.best_rating:
        yield f"an accomplice has {accomplice.best_rating}, and the best loner {loner.best_rating}"
