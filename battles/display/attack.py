"""What a player is shown before an attack: their army, the marks, and the odds on each ground."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.urls import reverse

from armies.display.armies import ShownArmy
from armies.display.grounds import GROUNDS, ShownGround, show_ground
from battles.display.campaign import lesson_of, portrait_of
from battles.display.refusals import explain_refusal
from battles.display.simulator import simulator_query
from battles.forecast import Forecast
from battles.forecast.order import Suggestion
from battles.models import UNCOUNTED_WORDS
from battles.queries.matchups import Matchup
from heroes_lib.charts import percent
from heroes_lib.numbers import format_share
from rules import war
from rules.war import BattleRules
from rules.war.recruiting import price_of

Forecasts = Mapping[BattleRules, Forecast]
#: Below this chance a card doesn't beckon.
_HOPEFUL = 1 / 3


class Choice(NamedTuple):
    ground: ShownGround
    #: None while nobody can go.
    forecast: Forecast | None
    #: Without the recruits.
    before: Forecast | None

    @property
    def chance(self) -> str:
        return _chance(self.forecast)

    @property
    def chance_before(self) -> str:
        return _chance(self.before)

    @property
    def is_hopeful(self) -> bool:
        return self.forecast is not None and self.forecast.attacker.wins >= _HOPEFUL


def show_target(matchup: Matchup) -> dict[str, Any]:
    target, stationing = matchup.target, matchup.game_settings.stationing
    order_matters = BattleRules.TACTICAL in matchup.rule_sets and len(matchup.ours.line) > 1
    return {
        "order_matters": order_matters,
        "order_decides": order_matters and len(matchup.rule_sets) == 1,
        "matchup": matchup,
        "theirs": ShownArmy(
            target, matchup.theirs, matchup.unit_types, show_ground(target, stationing)
        ),
        "lesson": lesson_of(target, stationing),
        "portrait": portrait_of(matchup.defender),
        "refusal": explain_refusal(matchup.refusal),
    }


def show_gauge(matchup: Matchup, sent_price: int) -> dict[str, Any]:
    """Each star has a third of it, whatever the prices. attack.js draws it in the same way."""
    three, two = matchup.marks.three, matchup.marks.two
    end = max(2 * two, price_of(matchup.ours.counts, matchup.prices))
    parts = ((0, three), (three, two), (two, end))
    filled = sum(min(1, max(0, (sent_price - low) / ((high - low) or 1))) for low, high in parts)
    return {
        "marks": [(3, three), (2, two), (1, None)],
        "gauge_end": end,
        "gauge_width": percent(filled, len(parts)),
    }


def show_odds(
    matchup: Matchup, party: war.Army, forecasts: Forecasts, before: Forecasts | None = None
) -> dict[str, Any]:
    reward = matchup.reward(party)
    return {
        "choices": [
            Choice(GROUNDS[rules], forecasts.get(rules), (before or {}).get(rules))
            for rules in matchup.rule_sets
        ],
        "party": party,
        "stars": matchup.stars(party),
        "reward": reward,
        "uncounted": reward.uncounted and UNCOUNTED_WORDS[reward.uncounted],
    }


def show_details(matchup: Matchup, party: war.Army, forecasts: Forecasts) -> list[dict[str, Any]]:
    """For each ground: the chances of a win, a draw and a defeat, our losses and theirs."""
    return [
        {
            "ground": GROUNDS[rules],
            "forecast": odds,
            "chances": [
                estimate(share, odds.margin)
                for share in (odds.attacker.wins, odds.draws, odds.defender.wins)
            ],
            "losses": [
                [(matchup.unit_types[each.unit.key], each) for each in side.losses]
                for side in (odds.attacker, odds.defender)
            ],
            "simulator": reverse(
                "battles:simulator", query=simulator_query(rules, party, matchup.theirs)
            ),
        }
        for rules, odds in forecasts.items()
    ]


def show_suggestion(matchup: Matchup, suggestion: Suggestion) -> dict[str, Any]:
    staying = [unit.key for unit in matchup.ours.line if unit.key not in suggestion.order]
    wins = (suggestion.current_wins, suggestion.best_wins)
    return {
        "suggestion": suggestion,
        "suggested_line": [matchup.unit_types[key] for key in suggestion.order],
        "suggested_chances": [estimate(share, margin=1) for share in wins],
        "order": ",".join([*suggestion.order, *staying]),
    }


def estimate(share: float, margin: float) -> str:
    """What was only sampled is never shown as a certainty."""
    doubt = min(margin, 0.001)
    return format_share(min(max(share, doubt), 1 - doubt))


def _chance(forecast: Forecast | None) -> str:
    return estimate(forecast.attacker.wins, forecast.margin) if forecast else "—"
