"""Two armies that may fight, and the world around them, read at one moment."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max
from django.utils import timezone
from django.utils.functional import cached_property

from armies.models import Army, Commander, GameSettings, UnitType, UnitTypes, prices_of
from battles.forecast.results import Forecast
from battles.queries import odds, stamps
from battles.queries.fair_play import RecentAttacks, results_since, wealth_of
from battles.queries.ladder import Campaign, campaign_of
from heroes_lib.workers import WorkersBusyError
from rules import war
from rules.war import BattleRules, Side
from rules.war.fair_play import Barrier
from rules.war.loot import LootTerms
from rules.war.rating import is_rated, rating_change
from rules.war.recruiting import Prices, price_of
from rules.war.stakes import FULL_STAKES


@dataclass(frozen=True)
class Matchup:
    army: Army
    target: Army
    #: The two armies as the rules know them.
    ours: war.Army
    theirs: war.Army
    unit_types: UnitTypes
    game_settings: GameSettings
    now: datetime

    @classmethod
    def of(cls, army: Army, target: Army) -> "Matchup":
        unit_types = UnitType.objects.by_key()
        ours, theirs = army.load(unit_types), target.load(unit_types)
        # With no lock held, an army may fall between the reading of its row and of its troops.
        if not (ours.troops and theirs.troops):
            raise Army.DoesNotExist
        return cls(army, target, ours, theirs, unit_types, GameSettings.load(), timezone.now())

    @property
    def attacker(self) -> Commander:
        return self.army.commander

    @property
    def defender(self) -> Commander:
        return self.target.commander

    @cached_property
    def prices(self) -> Prices:
        return prices_of(self.unit_types)

    @property
    def rule_sets(self) -> list[BattleRules]:
        return self.game_settings.stationing.rules_against(self.target.ground)

    @cached_property
    def recent_attacks(self) -> RecentAttacks:
        return RecentAttacks(self.attacker, self.game_settings.fair_play, self.now)

    @property
    def barrier(self) -> Barrier | None:
        return self.recent_attacks.barrier(self.defender)

    @property
    def drops_shield(self) -> bool:
        shield = self.game_settings.fair_play.shield(self.attacker, self.now)
        return bool(shield) and not self.defender.is_computer

    @cached_property
    def campaign(self) -> Campaign:
        return campaign_of(self.attacker, self.game_settings.loot, self.now)

    @cached_property
    def wealth(self) -> dict[Side, int]:
        income = self.game_settings.income
        return dict(zip(Side, wealth_of([self.attacker, self.defender], income), strict=True))

    def forecast(self, rules: BattleRules) -> Forecast | None:
        """None while the workers are busy."""
        try:
            return odds.forecast(rules, self.ours, self.theirs)
        except WorkersBusyError:
            return None

    def weight(self, winner: Side | None) -> float:
        """How much the armies' prices let this result count. A draw goes by the richer player."""
        wealth = self.wealth[winner] if winner else max(self.wealth.values())
        ours, theirs = (price_of(army.counts, self.prices) for army in (self.ours, self.theirs))
        return self.game_settings.stakes.weight(ours, theirs, wealth)

    @property
    def has_stakes(self) -> bool:
        return self.game_settings.stakes_follow_risk and not self.defender.is_computer

    def stakes(self, winner: Side | None, chance: float) -> int | None:
        """For a result that had this chance. None where stakes don't follow risk."""
        if not self.has_stakes:
            return None
        stakes = self.game_settings.stakes
        earlier = self._winners_since(self.now - stakes.memory).count(winner)
        return stakes.percent(self.weight(winner), chance, earlier, self._beats_underdog(winner))

    def loot_terms(self, winner: Side, stakes: int | None) -> LootTerms:
        if self.defender.is_computer:
            return self.campaign.terms(self.defender)
        infirmary = self.game_settings.infirmary if winner is Side.ATTACKER else None
        return self.game_settings.loot.from_player(_or_full(stakes), infirmary)

    @property
    def prize(self) -> int:
        """What the attacker would get for a win, besides the loot."""
        return self.campaign.prize(self.defender) if self.defender.is_computer else 0

    def rating_change(self, winner: Side | None, stakes: int | None) -> int | None:
        """The attacker's gain. None where this result wouldn't be rated."""
        if self.defender.is_computer or stakes == 0:
            return None
        since = self.now - self.game_settings.fair_play.period
        if not is_rated(winner, self._winners_since(since)):
            return None
        step = self.game_settings.rating_step * _or_full(stakes) / FULL_STAKES
        return rating_change(self.attacker.rating, self.defender.rating, winner, step)

    def is_as_stamped(self, stamp: str, rules: BattleRules) -> bool:
        armies = {self.army: self.ours, self.target: self.theirs}
        return stamps.holds(stamp, _last_attack(self.attacker, self.target), armies, rules)

    def _beats_underdog(self, winner: Side | None) -> bool:
        if not winner:
            return False
        lead = self.attacker.rating - self.defender.rating
        loser, lead = (self.theirs, lead) if winner is Side.ATTACKER else (self.ours, -lead)
        price = price_of(loser.counts, self.prices)
        return self.game_settings.stakes.is_underdog(price, self.wealth[winner], lead)

    @cached_property
    def _results(self) -> list[tuple[datetime, Side | None]]:
        longest = max(self.game_settings.fair_play.period, self.game_settings.stakes.memory)
        return results_since(self.attacker, self.defender, self.now - longest)

    def _winners_since(self, since: datetime) -> list[Side | None]:
        return [winner for fought_at, winner in self._results if fought_at > since]


def chosen_army(own: list[Army], army_id: str | None = None) -> Army | None:
    """The army that a query names, or else the commander's strongest."""
    named = (army for army in own if str(army.pk) == army_id)
    return next(named, None) or max(own, key=lambda army: army.strength, default=None)


def attack_stamp(attacker: Commander, target: Army, shown: Matchup | None = None) -> str:
    """Names the state that a form was drawn for, with every army that it lets the player choose.

    The armies of `shown` are named as they were when their odds were worked out.
    """
    unit_types = shown.unit_types if shown else UnitType.objects.by_key()
    known = {shown.army: shown.ours, shown.target: shown.theirs} if shown else {}
    others = (
        army for army in (target, *attacker.armies.prefetch_related("troops")) if army not in known
    )
    armies = known | {army: army.load(unit_types) for army in others}
    return stamps.write(_last_attack(attacker, target), armies)


def _last_attack(attacker: Commander, target: Army) -> int:
    earlier = attacker.attacks.filter(defender=target.commander_id)
    last: int = earlier.aggregate(last=Max("pk", default=0))["last"]
    return last


def _or_full(stakes: int | None) -> int:
    return FULL_STAKES if stakes is None else stakes
