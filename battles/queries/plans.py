"""What an attack would bring and cost under each rule set, and which one to advise."""

from collections.abc import Sequence
from typing import NamedTuple

from battles.forecast import Forecast, Prospect
from battles.queries import odds
from battles.queries.matchups import Matchup
from rules.war import BattleRules, Side, Unit
from rules.war.advice import Outlook
from rules.war.loot import Pay
from rules.war.recruiting import price_of


class Plan(NamedTuple):
    rules: BattleRules
    #: None where the odds couldn't be worked out. The pay is then the most that it could be.
    forecast: Forecast | None
    #: Of a win. None where stakes don't follow risk.
    stakes: int | None
    pay: Pay
    outlook: Outlook
    #: The attacker's gain. None where the result wouldn't be rated.
    rating_if_won: int | None
    rating_if_lost: int | None


class Reordering(NamedTuple):
    """The best melee order found, beside the current one."""

    order: tuple[str, ...]
    is_better: bool
    before: Forecast
    after: Forecast


def plans_for(matchup: Matchup, *, with_odds: bool = True) -> list[Plan]:
    return [
        plan_for(matchup, rules, matchup.forecast(rules) if with_odds else None)
        for rules in matchup.rule_sets
    ]


def plan_for(matchup: Matchup, rules: BattleRules, forecast: Forecast | None) -> Plan:
    wins, defeats = (forecast.attacker.wins, forecast.defender.wins) if forecast else (0, 0)
    stakes = matchup.stakes(Side.ATTACKER, wins)
    terms, prices = matchup.loot_terms(Side.ATTACKER, stakes), matchup.prices
    if forecast and rules is BattleRules.TACTICAL:
        pay = terms.pay(_mean_dead(forecast.defender), prices)
    else:
        pay = terms.most(rules, matchup.theirs, prices)
    losses = forecast.attacker.losses if forecast else ()
    cost = sum(prices[each.unit] * each.mean for each in losses)
    return Plan(
        rules,
        forecast,
        stakes,
        pay,
        Outlook(wins, pay.gold + matchup.prize, cost, price_of(matchup.ours.counts, prices)),
        matchup.rating_change(Side.ATTACKER, stakes),
        matchup.rating_change(Side.DEFENDER, matchup.stakes(Side.DEFENDER, defeats)),
    )


def advised(plans: Sequence[Plan]) -> Plan | None:
    forecast = [plan for plan in plans if plan.forecast]
    return max(forecast, key=lambda plan: plan.outlook.worth, default=None)


def reorder(matchup: Matchup) -> Reordering:
    """The search counts wins and losses. An order is better only if the loot agrees."""
    ours, theirs, rules = matchup.ours, matchup.theirs, BattleRules.TACTICAL
    found = odds.best_order(ours, theirs)
    before, after = (
        odds.forecast(rules, army, theirs) for army in (ours, ours.reordered(found.order))
    )
    worth_before, worth_after = (
        plan_for(matchup, rules, each).outlook.worth for each in (before, after)
    )
    return Reordering(found.order, found.matters and worth_after > worth_before, before, after)


def _mean_dead(prospect: Prospect) -> dict[Unit, int]:
    return {each.unit: round(each.mean) for each in prospect.losses}
