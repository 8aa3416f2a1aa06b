"""The game in progress, as the session keeps it."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from rules.cards import RULE_SETS, SKIP, Game, Move, Status, parse_deck, parse_moves
from rules.cards.history import History

FORMAT = 1
#: Donsol allows skipping for ever, but a stored game must end somewhere.
MAX_SKIPS = 200


@lru_cache(maxsize=2048)
def replay(rules: str, deck: str, moves: str) -> History:
    """A move usually extends a history that is cached here already, so it costs one step."""
    if not moves:
        return History(Game.start(RULE_SETS[rules], parse_deck(deck)))
    earlier, _, last = moves.rpartition(" ")
    return replay(rules, deck, earlier).play_all(parse_moves(last))


class Stamp(NamedTuple):
    """The game and step that a form was drawn for."""

    token: str
    step: int


@dataclass(frozen=True)
class LiveGame:
    #: That of the game's `CardGame` row.
    token: str
    rules: str
    origin: str
    #: The deck itself, not a seed: shuffling may change between Python versions.
    deck: str
    moves: str = ""
    #: Rises with every move and every undo, so no form is ever valid twice.
    step: int = 0
    hinted: bool = False
    #: The coach's `move`, `reason` and `chance` for this step, if it was asked.
    hint: dict[str, Any] | None = None
    format: int = FORMAT

    @cached_property
    def history(self) -> History:
        return replay(self.rules, self.deck, self.moves)

    @property
    def in_progress(self) -> bool:
        return self.history.game.status is Status.PLAYING

    @property
    def out_of_skips(self) -> bool:
        return self.moves.count(str(SKIP)) >= MAX_SKIPS

    def after(self, move: Move) -> "LiveGame":
        """The rules judge the move as they replay it."""
        return self._next_step(f"{self.moves} {move}".lstrip())

    def undone(self) -> "LiveGame":
        return self._next_step(self.moves.rpartition(" ")[0])

    def _next_step(self, moves: str) -> "LiveGame":
        replay(self.rules, self.deck, moves)
        return replace(self, moves=moves, step=self.step + 1, hint=None)

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> "LiveGame | None":
        """None for a later release's format, as after going back to this one."""
        return cls(**data) if data and data["format"] <= FORMAT else None

    def to_json(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}
