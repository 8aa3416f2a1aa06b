"""What a player is shown before an attack: both armies, the odds, and what is at stake."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.display.armies import ShownArmy, show_army
from armies.models import Army, Commander, GameSettings, UnitType, prices_of
from battles.display.fair_play import explain_barrier
from battles.display.odds import Odds, best_rules
from battles.display.simulator import simulator_query
from battles.forecast.results import Forecast
from battles.models import RULES_NAMES
from battles.queries.fair_play import RecentAttacks
from battles.queries.matchups import Matchup, attack_stamp
from rules.war import BattleRules
from rules.war.loot import LootTerms

RULES_SUMMARIES = {
    BattleRules.BASIC: _("Everyone rolls once; the greater total wins, and the loser is halved."),
    BattleRules.ARMORED: _("As Basic, but armor and specialities count against every blow."),
    BattleRules.TACTICAL: _(
        "A volley, then type against type; both sides bleed, and an army flees at over half lost."
    ),
}


class RulesOption(NamedTuple):
    rules: BattleRules
    name: Any
    summary: Any
    odds: Odds | None
    most_loot: int


class Revenge(NamedTuple):
    """Orders that are ready to send."""

    matchup: Matchup
    option: RulesOption
    stamp: str


def show_target(viewer: Commander, target: Army) -> dict[str, Any]:
    """For a commander with no army to send."""
    fair_play = GameSettings.load().fair_play
    barrier = RecentAttacks(viewer, fair_play, timezone.now()).barrier(target.commander)
    theirs = show_army(target, UnitType.objects.by_key())
    return {"theirs": theirs, "refusal": explain_barrier(barrier, fair_play)}


def show_matchup(matchup: Matchup) -> dict[str, Any]:
    return {
        "ours": ShownArmy(matchup.army, matchup.ours, matchup.unit_types),
        "theirs": ShownArmy(matchup.target, matchup.theirs, matchup.unit_types),
        "refusal": explain_barrier(matchup.barrier, matchup.game_settings.fair_play),
    }


def show_choices(
    matchup: Matchup, forecasts: Mapping[BattleRules, Forecast], asked_rules: str
) -> dict[str, Any]:
    """With no forecasts the attack is still open, only without its odds."""
    enabled, terms = matchup.game_settings.enabled_rules, matchup.loot_terms()
    advised = best_rules(forecasts) if forecasts else enabled[0]
    rules = BattleRules(asked_rules) if asked_rules in enabled else advised
    return {
        "stamp": attack_stamp(matchup.attacker, matchup.target),
        # The back button fetches this page anew, with a stamp that would work.
        "just_fought": matchup.attacker.attacks.just_fought()
        .filter(defender=matchup.defender)
        .first(),
        "chosen_rules": rules,
        "options": [_option(matchup, each, forecasts.get(each), terms) for each in enabled],
        "loot_left": terms.cap,
        "attacks_left": matchup.recent_attacks.left(matchup.defender),
        "drops_shield": matchup.drops_shield,
        "can_suggest": BattleRules.TACTICAL in enabled and len(matchup.ours.line) > 1,
        "simulator_url": reverse(
            "battles:simulator", query=simulator_query(rules, matchup.ours, matchup.theirs)
        ),
    }


def offer_revenge(matchup: Matchup) -> Revenge | None:
    if not (forecasts := matchup.forecasts()):
        return None
    rules = best_rules(forecasts)
    option = _option(matchup, rules, forecasts[rules], matchup.loot_terms())
    return Revenge(matchup, option, attack_stamp(matchup.attacker, matchup.target))


def _option(
    matchup: Matchup, rules: BattleRules, forecast: Forecast | None, terms: LootTerms
) -> RulesOption:
    odds = Odds(forecast, matchup.unit_types) if forecast else None
    most_loot = terms.most(rules, matchup.theirs, prices_of(matchup.unit_types))
    return RulesOption(rules, RULES_NAMES[rules], RULES_SUMMARIES[rules], odds, most_loot)
