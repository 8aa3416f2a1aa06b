"""Loot: the winner's share of the price of the enemies killed."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.war.army import Army
from rules.war.battle import BattleRules
from rules.war.recruiting import Prices, price_of
from rules.war.units import Unit


@dataclass(frozen=True)
class LootTerms:
    """What one win is worth. The attack page promises by them, and the battle pays by them."""

    percent: int
    cap: int | None = None

    def pay(self, killed: Mapping[Unit, int], prices: Prices) -> int:
        gold = price_of(killed, prices) * self.percent // 100
        return gold if self.cap is None else min(gold, self.cap)

    def most(self, rules: BattleRules, enemy: Army, prices: Prices) -> int:
        """Exact where a win halves the enemy, and an upper bound in a Tactical battle."""
        killed = enemy if rules is BattleRules.TACTICAL else enemy.minus(enemy.halved().counts)
        return self.pay(killed.counts, prices)


@dataclass(frozen=True)
class Loot:
    player_percent: int
    computer_percent: int
    computer_daily_cap: int

    def from_player(self) -> LootTerms:
        return LootTerms(self.player_percent)

    def from_computer(self, computer_id: int, paid_today: Mapping[int, int]) -> LootTerms:
        """Each pays for one win a day, and all of them together up to the cap."""
        left = max(0, self.computer_daily_cap - sum(paid_today.values()))
        return LootTerms(self.computer_percent, 0 if paid_today.get(computer_id) else left)
