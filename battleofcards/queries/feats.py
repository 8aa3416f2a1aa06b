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
    games = commander.card_games.over().exclude(origin=CardGame.Origin.PRACTICE)
    won = Count("pk", filter=Q(status=CardGame.Status.WON))
    rows = games.order_by().values_list("rules").annotate(Count("pk"), wins=won, best=Max("score"))
    by_rules = {rules: figures for rules, *figures in rows}
    return [
        Results(str(name), *by_rules[key])
        for key, name in RULE_SET_NAMES.items()
        if key in by_rules
    ]
