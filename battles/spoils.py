"""What a battle earns: loot and rating."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import Q, Sum

from armies.models import Commander, GameSettings, UnitTypes
from armies.muster import Muster
from armies.recruiting import price_of
from armies.toolkit.moments import midnight_before
from battles.models import Battle
from rules import war
from rules.war import BattleRules, Side
from rules.war.rating import rating_change


def loot(outcome: war.Battle, unit_types: UnitTypes, percent: int) -> int:
    if outcome.winner is None:
        return 0
    return loot_for(outcome.fate(outcome.winner.enemy).losses, unit_types, percent)


def most_loot(rules: BattleRules, enemy: Muster, percent: int, cap: int | None) -> int:
    """What a win pays: exactly where it halves the enemy, and at most in a Tactical battle."""
    army = enemy.value
    killed = army if rules is BattleRules.TACTICAL else army.minus(army.halved().counts)
    gold = loot_for(killed.counts, enemy.unit_types, percent)
    return gold if cap is None else min(gold, cap)


def loot_for(killed: Mapping[war.Unit, int], unit_types: UnitTypes, percent: int) -> int:
    worth = price_of({unit.key: count for unit, count in killed.items()}, unit_types)
    return worth * percent // 100


def ladder_loot_left(
    player: Commander, computer: Commander, game_settings: GameSettings, now: datetime
) -> int:
    """The most that beating this computer commander could pay now."""
    paid = player.attacks.filter(
        fought_at__gte=midnight_before(now), against_computer=True, loot__gt=0
    )
    sums = paid.aggregate(all=Sum("loot", default=0), this=Sum("loot", filter=Q(defender=computer)))
    return 0 if sums["this"] else max(0, game_settings.computer_loot_per_day - int(sums["all"]))


def rating_at_stake(
    attacker: Commander,
    defender: Commander,
    winner: Side | None,
    game_settings: GameSettings,
    now: datetime,
) -> int | None:
    """None where these two have had the same result within the period, whoever attacked."""
    same_result = Q(attacker=attacker, defender=defender, winner=winner or "") | Q(
        attacker=defender, defender=attacker, winner=winner.enemy if winner else ""
    )
    if Battle.objects.since(now - game_settings.fair_play_period).filter(same_result).exists():
        return None
    return rating_change(attacker.rating, defender.rating, winner, game_settings.rating_step)
