"""What a player is shown before an attack: both armies, the odds, and what is at stake."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.display.armies import ShownArmy, show_army
from armies.display.grounds import show_ground
from armies.models import Army, Commander, GameSettings, UnitType
from battles.display.fair_play import explain_barrier
from battles.display.ladder import lesson_of, portrait_of
from battles.display.odds import Odds
from battles.display.simulator import simulator_query
from battles.display.spoils import explain_cut
from battles.models import RULES_NAMES
from battles.queries.fair_play import RecentAttacks
from battles.queries.matchups import Matchup, attack_stamp
from battles.queries.plans import Plan, Reordering, advised
from rules.war import BattleRules

RULES_SUMMARIES = {
    BattleRules.BASIC: _("Everyone rolls once; the greater total wins, and the loser is halved."),
    BattleRules.ARMORED: _(
        "Each blow meets armor; the greater total wins, and the loser is halved."
    ),
    BattleRules.TACTICAL: _(
        "A volley, then type against type; both sides bleed, and an army flees at over half lost."
    ),
}


class RulesOption(NamedTuple):
    rules: BattleRules
    name: Any
    summary: Any
    plan: Plan
    odds: Odds | None
    #: Why a win would pay less than usual.
    cut: str
    simulator_url: str


def show_target(viewer: Commander, target: Army) -> dict[str, Any]:
    """For a commander with no army to send."""
    game_settings = GameSettings.load()
    fair_play = game_settings.fair_play
    barrier = RecentAttacks(viewer, fair_play, timezone.now()).barrier(target.commander)
    return _describe(target, game_settings) | {
        "theirs": show_army(target, UnitType.objects.by_key()),
        "refusal": explain_barrier(barrier, fair_play),
    }


def show_matchup(matchup: Matchup) -> dict[str, Any]:
    return _describe(matchup.target, matchup.game_settings) | {
        "ours": ShownArmy(matchup.army, matchup.ours, matchup.unit_types),
        "theirs": ShownArmy(matchup.target, matchup.theirs, matchup.unit_types),
        "refusal": explain_barrier(matchup.barrier, matchup.game_settings.fair_play),
    }


def show_choices(matchup: Matchup, plans: Sequence[Plan], asked_rules: str) -> dict[str, Any]:
    """With no forecasts the attack is still open, only without its odds."""
    rule_sets, best = matchup.rule_sets, advised(plans)
    preselected = (best or plans[0]).rules
    return {
        "stamp": attack_stamp(matchup.attacker, matchup.target, matchup),
        # The back button fetches this page anew, with a stamp that would work.
        "just_fought": matchup.attacker.attacks.just_fought()
        .filter(defender=matchup.defender)
        .first(),
        "chosen_rules": BattleRules(asked_rules) if asked_rules in rule_sets else preselected,
        "advised_rules": best.rules if best and len(plans) > 1 else None,
        "options": [show_option(matchup, plan) for plan in plans],
        "prize": matchup.prize,
        "game": matchup.game_settings,
        "attacks_left": matchup.recent_attacks.left(matchup.defender),
        "drops_shield": matchup.drops_shield,
        "can_suggest": BattleRules.TACTICAL in rule_sets and len(matchup.ours.line) > 1,
    }


def show_option(matchup: Matchup, plan: Plan) -> RulesOption:
    rules = plan.rules
    return RulesOption(
        rules,
        RULES_NAMES[rules],
        RULES_SUMMARIES[rules],
        plan,
        Odds(plan.forecast, matchup.unit_types) if plan.forecast else None,
        explain_cut(plan.pay.cut, plan.stakes),
        reverse("battles:simulator", query=simulator_query(rules, matchup.ours, matchup.theirs)),
    )


def show_reordering(matchup: Matchup, reordering: Reordering) -> dict[str, Any]:
    return {
        "suggestion": reordering,
        "suggested_line": [matchup.unit_types[key] for key in reordering.order],
        "before": Odds(reordering.before, matchup.unit_types),
        "after": Odds(reordering.after, matchup.unit_types),
    }


def _describe(target: Army, game_settings: GameSettings) -> dict[str, Any]:
    return {
        "ground": show_ground(target, game_settings.stationing),
        "lesson": lesson_of(target.commander, game_settings.enabled_rules),
        "portrait": portrait_of(target.commander),
    }
