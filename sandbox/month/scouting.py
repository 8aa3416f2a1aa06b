"""What a scripted commander can learn from the list of opponents and the attack page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from armies.models import Army, Troop
from armies.models.army import ArmyQuerySet
from battles.forecast import forecast
from battles.forecast.results import Forecast
from battles.queries.opponents import unshielded
from rules import war
from rules.war import BattleRules, Side
from rules.war.stakes import FULL_STAKES
from sandbox.month.player import Player

#: The winner of these loses nobody.
BLOODLESS = (BattleRules.BASIC, BattleRules.ARMORED)
SAFE_ODDS = 0.97
_FORECAST_RUNS = 60


@dataclass(frozen=True)
class Prospect:
    army: Army
    price: int
    #: From 0 to 1: the stakes of a sure win, by prices, ratings and earlier wins.
    stakes: float


def open_to_attack(player: Player) -> ArmyQuerySet:
    others = Army.objects.filter(commander__ladder_rank=None).exclude(commander=player.commander)
    return unshielded(others, player.game_settings.fair_play, timezone.now())


def prospects(player: Player, army: Army) -> list[Prospect]:
    armies, stakes = open_to_attack(player), player.game_settings.stakes
    prices = Counter[int]()
    for troop in Troop.objects.filter(army__in=armies):
        prices[troop.army_id] += troop.count * player.unit_types[troop.unit_type_id].price
    won = player.commander.attacks.since(timezone.now() - stakes.memory)
    beaten = Counter(won.filter(winner=Side.ATTACKER).values_list("defender", flat=True))
    ours, wealth = player.price_of(army), player.wealth()

    def left(target: Army) -> float:
        if not stakes.follow_risk:
            return 1
        price, lead = prices[target.pk], player.commander.rating - target.commander.rating
        weight = stakes.weight(ours, price, wealth)
        is_underdog = stakes.is_underdog(price, wealth, lead)
        return stakes.percent(weight, 1, beaten[target.commander_id], is_underdog) / FULL_STAKES

    listed = armies.select_related("commander").order_by("pk")
    return [Prospect(target, prices[target.pk], left(target)) for target in listed]


def odds(rules: BattleRules, ours: war.Army, theirs: war.Army) -> Forecast:
    return forecast(rules, ours, theirs, _FORECAST_RUNS, seed=0)


def rules_to_win(
    player: Player,
    ours: war.Army,
    target: Army,
    choices: Iterable[BattleRules] = BLOODLESS,
    least_odds: float = SAFE_ODDS,
) -> BattleRules | None:
    """The first of the choices that the target's ground allows, and that gives such odds."""
    allowed = player.game_settings.stationing.rules_against(target.ground)
    if not (choices := [rules for rules in choices if rules in allowed]):
        return None
    theirs = player.load(target)
    winning = (each for each in choices if odds(each, ours, theirs).attacker.wins >= least_odds)
    return next(winning, None)
