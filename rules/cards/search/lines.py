"""The search for the best line when every card is known."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter

from rules.cards.search.budget import Budget
from rules.cards.search.dead_ends import dies_in_the_deck
from rules.cards.search.estimates import ceiling, promise
from rules.cards.search.frontier import Frontier, Node, Trail, actions_of
from rules.cards.search.model import SKIPPING, Model, Position, final_score

#: The widths of successive beams. The last one and DEPTH_FIRST_MEMORY bound the memory used.
BEAM_WIDTHS = (4, 16, 64, 256, 1024, 4096)
#: How many positions the depth-first search expands before it forgets them and carries on.
DEPTH_FIRST_MEMORY = 60_000

#: The promise that a position loses where a whole beam of better ones is like it.
_CROWDING = 120
_BELOW_ANY_SCORE = -1000
_first = itemgetter(0)


class _InterruptedError(Exception):
    """The budget is spent, or the score is high enough."""


class LineSearch:
    """Holds a complete line from the moment it is built, and improves it on request."""

    def __init__(self, model: Model, start: Position, budget: Budget) -> None:
        self._model = model
        self._start = start
        self._trail: Trail = None
        #: The score of the best line so far.
        self.score = _BELOW_ANY_SCORE
        #: A score that no line exceeds, as far as that is proved.
        self.ceiling = ceiling(start, model.rules.max_health)

        # The first line is owed whatever the budget; a beam of one finds it in a few milliseconds.
        self._to_beat, self._enough = _BELOW_ANY_SCORE, -_BELOW_ANY_SCORE
        self._budget: Budget = lambda: False
        self._beam(1)
        self._budget = budget

    @property
    def actions(self) -> list[int]:
        return actions_of(self._trail)

    def find_win(self) -> None:
        """Search until a line wins, none can, or the budget is spent."""
        self._search(BEAM_WIDTHS[:2], to_beat=0, enough=1)
        if self.score <= 0 < self.ceiling and dies_in_the_deck(
            self._model, self._start, self._budget
        ):
            self.ceiling = 0
        self._search(BEAM_WIDTHS[2:], to_beat=0, enough=1, to_the_end=True)

    def find_best(self) -> None:
        """Search until no line can be better, or the budget is spent."""
        self._search(BEAM_WIDTHS[:2], to_beat=self.score, enough=self.ceiling)
        if self.score > 0:
            # Most deals allow the very best score. Asking for no less keeps its last card in play.
            self._search(BEAM_WIDTHS[1:4], to_beat=self.ceiling - 1, enough=self.ceiling)
        self._search(BEAM_WIDTHS[2:], to_beat=self.score, enough=self.ceiling, to_the_end=True)

    def _search(
        self, widths: Sequence[int], to_beat: int, enough: int, *, to_the_end: bool = False
    ) -> None:
        """Lower the ceiling if every line that might score over `to_beat` gets tried."""
        if self.score >= enough or self.ceiling <= to_beat:
            return
        self._to_beat, self._enough = to_beat, enough
        with suppress(_InterruptedError):
            if not any(map(self._beam, widths)):
                if not to_the_end:
                    return
                self._depth_first()
            self.ceiling = self._to_beat

    def _beam(self, width: int) -> bool:
        """Take a card at a time, keeping `width` positions. True if none had to be left out."""
        exhaustive = True
        layer = Frontier()
        layer.add(self._start, None)
        while layer:
            queue: list[Node] = []
            for node in self._ranked(layer, width):
                if self._is_hopeful(node[0]):
                    if len(queue) == width:
                        exhaustive = False
                        break
                    queue.append(node)
            layer = self._next_layer(layer, queue)
        return exhaustive

    def _ranked(self, layer: Frontier, width: int) -> list[Node]:
        """Best first, but varied: a beam of look-alikes walks into one trap together."""
        earlier: defaultdict[tuple[bytes, int], int] = defaultdict(int)
        ranks = []
        for worth, node in sorted(
            ((promise(node[0], self._model), node) for node in layer), key=_first, reverse=True
        ):
            (cards, shown, _, _), _, weapon, _, _ = node[0]
            likeness = cards[shown : shown + 3], weapon
            ranks.append((worth - _CROWDING * earlier[likeness] / width, node))
            earlier[likeness] += 1
        return [node for _, node in sorted(ranks, key=_first, reverse=True)]

    def _next_layer(self, layer: Frontier, queue: list[Node]) -> Frontier:
        below = Frontier()
        while queue:
            for action, position, trail in self._expand(queue.pop()):
                if action != SKIPPING:
                    below.add(position, trail)
                # A skip takes no card, so it stays in this layer, which also ends endless skips.
                elif layer.add(position, trail):
                    queue.append((position, trail))
        return below

    def _depth_first(self) -> None:
        """Try every hopeful line. It is slower to find good ones, but needs no more memory."""
        stack: list[Node] = [(self._start, None)]
        seen, expanded = Frontier(), 0
        while stack:
            children = [
                (position, trail)
                for _, position, trail in self._expand(stack.pop())
                if self._is_hopeful(position) and seen.add(position, None)
            ]
            stack += sorted(children, key=self._promise)
            expanded += 1
            if expanded % DEPTH_FIRST_MEMORY == 0:
                seen = Frontier()

    def _expand(self, node: Node) -> list[tuple[int, Position, Trail]]:
        """The moves after which the game goes on. Those that end it are scored here."""
        if self._budget():
            raise _InterruptedError
        position, trail = node
        going_on: list[tuple[int, Position, Trail]] = []
        for action, after in self._model.successors(position):
            if after[1] > 0 and after[0][0]:
                going_on.append((action, after, (action, trail)))
            else:
                score = final_score(position, action, after, self._model.rules.max_health)
                self._record(score, (action, trail))
        return going_on

    def _record(self, score: int, trail: Trail) -> None:
        if score > self.score:
            self.score, self._trail = score, trail
            self._to_beat = max(self._to_beat, score)
            if score >= self._enough:
                raise _InterruptedError

    def _is_hopeful(self, position: Position) -> bool:
        return ceiling(position, self._model.rules.max_health) > self._to_beat

    def _promise(self, node: Node) -> float:
        return promise(node[0], self._model)
