"""The card results that a profile shows beside the feats."""

from typing import NamedTuple

from django.db.models import Count, Max, Q

from armies.models import Commander
from battleofcards.models import RULE_SET_NAMES, CardGame


class Results(NamedTuple):
    rules_name: str
    games: int
    wins: int
    best_score: int | None


def results_of(commander: Commander) -> list[Results]:
    """For each rule set played. As in the player's own history, practice doesn't count."""
    games = commander.card_games.over().filter(is_sealed=False).order_by()
    won = Count("pk", filter=Q(status=CardGame.Status.WON))
    rows = games.exclude(origin=CardGame.Origin.PRACTICE).values_list("rules")
    by_rules = {rules: counts for rules, *counts in rows.annotate(Count("pk"), wins=won)}
    best = dict(games.unaided().values_list("rules").annotate(Max("score")))
    return [
        Results(str(name), by_rules[key][0], by_rules[key][1], best.get(key))
        for key, name in RULE_SET_NAMES.items()
        if key in by_rules
    ]
