"""Looking one turn ahead."""

from rules.cards.search.frontier import Frontier, Node
from rules.cards.search.model import SKIPPING, Model, Position


def turn_endings(model: Model, start: Position) -> list[Node]:
    """The ways to end the turn alive, less those that another way beats on every count."""
    endings = Frontier()
    layer: list[Node] = [(start, None)]
    while layer:
        below = Frontier()
        for position, trail in layer:
            _, _, due, _ = position[0]
            for action, after in model.successors(position):
                if after[1] > 0:
                    ends_turn = action == SKIPPING or due == 1
                    (endings if ends_turn else below).add(after, (action, trail))
        layer = list(below)
    return list(endings)
