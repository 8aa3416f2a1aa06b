"""What a player is shown before an attack: both armies, the odds, and what is at stake."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.display.armies import ShownArmy
from armies.display.grounds import show_ground
from battles.display.ladder import lesson_of, portrait_of
from battles.display.odds import Odds
from battles.display.refusals import explain_refusal
from battles.display.simulator import simulator_query
from battles.forecast import Forecast
from battles.models import RULES_NAMES, UNCOUNTED_WORDS
from battles.queries.matchups import Matchup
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
    odds: Odds
    simulator_url: str


def show_matchup(matchup: Matchup) -> dict[str, Any]:
    stationing = matchup.game_settings.stationing
    return {
        "ground": show_ground(matchup.target, stationing),
        "lesson": lesson_of(matchup.target, stationing),
        "portrait": portrait_of(matchup.defender),
        "ours": matchup.army and ShownArmy(matchup.army, matchup.ours, matchup.unit_types),
        "theirs": ShownArmy(matchup.target, matchup.theirs, matchup.unit_types),
        "refusal": explain_refusal(matchup.refusal),
    }


def show_choices(
    matchup: Matchup, forecasts: Mapping[BattleRules, Forecast], asked_rules: str
) -> dict[str, Any]:
    ours, theirs, reward = matchup.ours, matchup.theirs, matchup.reward(matchup.ours)
    return {
        "stamp": matchup.stamp.dumps(),
        "chosen_rules": asked_rules if asked_rules in forecasts else matchup.rule_sets[0],
        "options": [
            RulesOption(
                rules,
                RULES_NAMES[rules],
                RULES_SUMMARIES[rules],
                Odds(forecast, matchup.unit_types),
                reverse("battles:simulator", query=simulator_query(rules, ours, theirs)),
            )
            for rules, forecast in forecasts.items()
        ],
        "reward": reward,
        "uncounted": reward.uncounted and UNCOUNTED_WORDS[reward.uncounted],
        "drops_shield": matchup.drops_shield,
    }
