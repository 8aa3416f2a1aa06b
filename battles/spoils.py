"""What a battle earns: loot and rating."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, Sum

from armies.models import Commander, GameSettings, UnitTypes
from armies.muster import Muster
from armies.recruiting import price_of
from battles.models import Battle
from heroes_lib.moments import midnight_before
from rules import war
from rules.war import BattleRules, Side
from rules.war.rating import rating_change


class LootTerms(NamedTuple):
    """What a win is worth. The attack page promises by them, and the battle pays by them."""

    percent: int
    #: What is left of the day's loot, against a computer commander.
    cap: int | None = None

    def pay(self, killed: Mapping[war.Unit, int], unit_types: UnitTypes) -> int:
        worth = price_of({unit.key: count for unit, count in killed.items()}, unit_types)
        gold = worth * self.percent // 100
        return gold if self.cap is None else min(gold, self.cap)

    def most(self, rules: BattleRules, enemy: Muster) -> int:
        """Exact where a win halves the enemy, and an upper bound in a Tactical battle."""
        army = enemy.value
        killed = army if rules is BattleRules.TACTICAL else army.minus(army.halved().counts)
        return self.pay(killed.counts, enemy.unit_types)


def loot_terms(
    attacker: Commander, defender: Commander, game_settings: GameSettings, now: datetime
) -> LootTerms:
    if not defender.is_computer:
        return LootTerms(game_settings.loot_percent)
    paid = attacker.attacks.filter(
        fought_at__gte=midnight_before(now), against_computer=True, loot__gt=0
    )
    sums = paid.aggregate(all=Sum("loot", default=0), this=Sum("loot", filter=Q(defender=defender)))
    left = 0 if sums["this"] else max(0, game_settings.computer_loot_per_day - int(sums["all"]))
    return LootTerms(game_settings.computer_loot_percent, left)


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
