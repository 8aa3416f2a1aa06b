"""Loot, which is the winner's share of the price of the enemies killed, and the ladder's prizes."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.war.army import Army
from rules.war.battle import BattleRules
from rules.war.infirmary import Infirmary
from rules.war.recruiting import Prices, price_of
from rules.war.stakes import FULL_STAKES
from rules.war.units import Unit


class Cut(StrEnum):
    """Why a win pays less than the usual share, or nothing. Stored battles keep these values."""

    SWITCHED_OFF = "off"
    PAID_TODAY = "paid_today"
    DAILY_CAP = "daily_cap"
    LOW_STAKES = "stakes"
    WOUNDED = "wounded"
    TOO_FEW = "too_few"


class Pay(NamedTuple):
    gold: int
    cut: Cut | None = None


@dataclass(frozen=True)
class LootTerms:
    """What one win is worth. The attack page promises by them, and the battle pays by them."""

    percent: int
    cap: Pay | None = None
    stakes: int = FULL_STAKES
    #: Where the loser's fallen go.
    infirmary: Infirmary | None = None

    def pay(self, killed: Mapping[Unit, int], prices: Prices) -> Pay:
        if not self.percent:
            return Pay(0, Cut.SWITCHED_OFF)
        usual = price_of(killed, prices) * self.percent // 100
        limits = [
            Pay(usual, None if usual else Cut.TOO_FEW),
            Pay(usual * self.stakes // FULL_STAKES, Cut.LOW_STAKES),
        ]
        if self.cap:
            limits.append(self.cap)
        if self.infirmary:
            # Two friends could otherwise mint gold from warriors who all come back.
            limits.append(Pay(price_of(self.infirmary.dead(killed), prices), Cut.WOUNDED))
        return min(limits, key=lambda limit: limit.gold)

    def most(self, rules: BattleRules, enemy: Army, prices: Prices) -> Pay:
        """Exact where a win halves the enemy, and an upper bound in a Tactical battle."""
        killed = enemy if rules is BattleRules.TACTICAL else enemy.minus(enemy.halved().counts)
        return self.pay(killed.counts, prices)


@dataclass(frozen=True)
class Loot:
    player_percent: int
    computer_percent: int
    computer_daily_cap: int
    #: For each place up the ladder. 0 turns the prizes off.
    first_win_prize: int = 0

    def from_player(
        self, stakes: int = FULL_STAKES, infirmary: Infirmary | None = None
    ) -> LootTerms:
        return LootTerms(self.player_percent, stakes=stakes, infirmary=infirmary)

    def from_computer(self, computer_id: int, paid_today: Mapping[int, int]) -> LootTerms:
        """Each pays for one win a day, and all of them together up to the cap."""
        if not self.computer_daily_cap:
            return LootTerms(0)
        if paid_today.get(computer_id):
            return LootTerms(self.computer_percent, Pay(0, Cut.PAID_TODAY))
        return LootTerms(self.computer_percent, Pay(self.left_today(paid_today), Cut.DAILY_CAP))

    def left_today(self, paid_today: Mapping[int, int]) -> int:
        return max(0, self.computer_daily_cap - sum(paid_today.values()))

    def prize(self, rung: int, *, taken: bool) -> int:
        """Paid once, and outside the daily cap."""
        return 0 if taken else rung * self.first_win_prize
