"""A profile belongs to the battles, which can't import the card game. It loads this instead."""

from typing import Any

from django import template

from armies.models import Commander
from battleofcards.models import PuzzleProgress
from battleofcards.queries.feats import results_of

register = template.Library()


@register.inclusion_tag("cards/feats/_results.html")
def card_results(commander: Commander) -> dict[str, Any]:
    return {
        "results": results_of(commander),
        "puzzles": PuzzleProgress.objects.filter(player=commander).first(),
    }
