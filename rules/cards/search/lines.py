"""The search for the best line when every card is known."""

from rules.cards.search.budget import Budget
from rules.cards.search.estimates import ceiling, promise
from rules.cards.search.frontier import Frontier, Node, Trail, actions_of
from rules.cards.search.model import SKIPPING, Model, Position, final_score

#: The widths of successive beams. The last one and DEPTH_FIRST_MEMORY bound the memory used.
BEAM_WIDTHS = (4, 16, 64, 256, 1024, 4096)
#: How many positions the depth-first search expands before it forgets them and carries on.
DEPTH_FIRST_MEMORY = 60_000

_BELOW_ANY_SCORE = -1000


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
        self._search(to_beat=0, enough=1)

    def find_best(self) -> None:
        """Search until no line can be better, or the budget is spent."""
        self._search(to_beat=self.score, enough=self.ceiling)

    def _search(self, to_beat: int, enough: int) -> None:
        if self.score >= enough or self.ceiling <= to_beat:
            return
        self._to_beat, self._enough = to_beat, enough
        try:
            if not any(map(self._beam, BEAM_WIDTHS)):
                self._depth_first()
        except _InterruptedError:
            return
        self.ceiling = self._to_beat

    def _beam(self, width: int) -> bool:
        """Take a card at a time, keeping `width` positions. True if none had to be left out."""
        exhaustive = True
        layer = Frontier()
        layer.add(self._start, None)
        while layer:
            queue: list[Node] = []
            for node in sorted(layer, key=self._promise, reverse=True):
                if self._is_hopeful(node[0]):
                    if len(queue) == width:
                        exhaustive = False
                        break
                    queue.append(node)
            layer = self._next_layer(layer, queue)
        return exhaustive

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
