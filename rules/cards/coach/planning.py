"""How far the coach looks: to the next deal, or to the end once it knows every card."""

from rules.cards.search.budget import positions
from rules.cards.search.frontier import Frontier, Node
from rules.cards.search.lines import LineSearch
from rules.cards.search.model import UNSEEN, Model, Position

#: The endgame's budget is work rather than time, so that the advice is the same on any machine.
_ENDGAME_POSITIONS = 3000
#: With this few cards left, the best score is cheap enough to look for at every move.
_CARDS_FOR_BEST_SCORE = 8


def turn_endings(model: Model, start: Position) -> list[Node]:
    """The ways to reach the next deal alive, less those that another way beats on every count.

    The deck must start with UNSEEN cards: their arrival on the table is what marks a deal.
    """
    endings = Frontier()
    layer: list[Node] = [(start, None)]
    while layer:
        below = Frontier()
        for position, trail in layer:
            for action, after in model.successors(position):
                (cards, shown, _, _), health = after[:2]
                if health > 0:
                    (endings if UNSEEN in cards[:shown] else below).add(after, (action, trail))
        layer = list(below)
    return list(endings)


def endgame(model: Model, start: Position) -> LineSearch:
    search = LineSearch(model, start, positions(_ENDGAME_POSITIONS))
    search.find_win()
    if len(start[0][0]) <= _CARDS_FOR_BEST_SCORE:
        search.find_best()
    return search
