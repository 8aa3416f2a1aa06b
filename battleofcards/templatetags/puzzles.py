from django import template
from django.urls import reverse

from battleofcards.models import CardGame
from rules.cards.puzzles.codes import code_of
from rules.cards.puzzles.finding import turning_point

register = template.Library()


@register.filter
def turning_point_url(game: CardGame) -> str:
    """The address of the puzzle that a lost game makes, if it makes one and is no secret."""
    position = None if game.is_secret else turning_point(game.history)
    return reverse("cards:puzzle", args=[code_of(position)]) if position else ""
