"""How far the coach looks once it knows every card."""

from rules.cards.search.budget import positions
from rules.cards.search.lines import LineSearch
from rules.cards.search.model import Model, Position

#: The endgame's budget is work rather than time, so that the advice is the same on any machine.
_ENDGAME_POSITIONS = 3000
#: With this few cards left, the best score is cheap enough to look for at every move.
_CARDS_FOR_BEST_SCORE = 8


def endgame(model: Model, start: Position) -> LineSearch:
    search = LineSearch(model, start, positions(_ENDGAME_POSITIONS))
    search.find_win()
    if len(start[0][0]) <= _CARDS_FOR_BEST_SCORE:
        search.find_best()
    return search
