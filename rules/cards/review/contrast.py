"""Why a better move is better: the turn as it was played, beside the turn as the coach plays it.

It needs only the game and the better move, so it serves reviews stored long ago as well.
"""

from dataclasses import dataclass
from enum import StrEnum

from rules.cards.coach import View, advise
from rules.cards.deck import Card, Role
from rules.cards.effects import Event, Weapon
from rules.cards.game import Status
from rules.cards.history import History, Step
from rules.cards.moves import Move


class Lesson(StrEnum):
    """The plainest difference between the two turns."""

    #: The better turn skips the table, or what is left of it.
    SKIP = "skip"
    #: The player skipped a table that was worth playing.
    PLAY = "play"
    #: Both turns fight one monster, and the better one pays less for it.
    CHEAPER_FIGHT = "cheaper_fight"
    #: Both turns take one health card, and the better one gains more from it.
    FULLER_HEALING = "fuller_healing"
    #: The turns leave different cards for the next one.
    OTHER_CARD_LEFT = "other_card_left"
    #: The better turn ends with a stronger or less worn weapon.
    BETTER_WEAPON = "better_weapon"
    #: Nothing above: the turns' own figures have to speak.
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Turn:
    """From the move in question to the next deal, or to the end of the game."""

    steps: tuple[Step, ...]

    @property
    def health_change(self) -> int:
        return sum(step.effect.health_change for step in self.steps)

    @property
    def is_fatal(self) -> bool:
        return self.steps[-1].after.status is Status.DEAD

    @property
    def weapon(self) -> Weapon | None:
        return self.steps[-1].after.weapon

    @property
    def skips(self) -> bool:
        return self.steps[-1].effect.event is Event.SKIPPED

    @property
    def left(self) -> Card | None:
        """The card that stays for the next turn."""
        last = self.steps[-1]
        if self.skips or self.is_fatal or last.before.left_to_take > 1:
            return None
        return next((card for card in last.before.table if card != last.move.card), None)

    def first_move_explains(self, step: Step) -> bool:
        """It is the first move, or follows the weapon that it uses or the wound that it heals."""
        first = self.steps[0]
        cause = Role.MONSTER if step.effect.event is Event.HEALED else Role.WEAPON
        is_prepared = first.move.card is not None and first.move.card.role is cause
        return step is first or (is_prepared and step is self.steps[1])


@dataclass(frozen=True, slots=True)
class Contrast:
    played: Turn
    better: Turn
    lesson: Lesson
    #: For a cheaper fight or fuller healing: that card's step in each turn, the played one first.
    same_card: tuple[Step, Step] | None = None


def contrast(history: History, index: int, better_move: Move) -> Contrast:
    """`index` is the place of the player's move in the history's steps."""
    played, better = _as_played(history, index), _as_advised(history.steps[index], better_move)
    if better.skips and not played.skips:
        return Contrast(played, better, Lesson.SKIP)
    if played.skips and not better.skips:
        return Contrast(played, better, Lesson.PLAY)
    if pair := _dearest_card(played, better):
        fought = pair[0].move.card and pair[0].move.card.role is Role.MONSTER
        lesson = Lesson.CHEAPER_FIGHT if fought else Lesson.FULLER_HEALING
        return Contrast(played, better, lesson, pair)
    if played.left and better.left and played.left != better.left:
        return Contrast(played, better, Lesson.OTHER_CARD_LEFT)
    if not played.is_fatal and _is_better(better.weapon, played.weapon):
        return Contrast(played, better, Lesson.BETTER_WEAPON)
    return Contrast(played, better, Lesson.OTHER)


def _ends_turn(step: Step) -> bool:
    return step.after.taken_this_turn == 0 or step.after.status is not Status.PLAYING


def _as_played(history: History, index: int) -> Turn:
    steps = history.steps[index:]
    last = next((place for place, step in enumerate(steps) if _ends_turn(step)), len(steps))
    return Turn(steps[: last + 1])


def _as_advised(instead_of: Step, first: Move) -> Turn:
    line = History(instead_of.before).play_all([first])
    while not _ends_turn(line.steps[-1]):
        line = line.play_all([advise(View.of(line.game)).move])
    return Turn(line.steps)


def _dearest_card(played: Turn, better: Turn) -> tuple[Step, Step] | None:
    """The card on which the better turn gains most, if it ends with more health at all."""

    def gain(pair: tuple[Step, Step]) -> int:
        return pair[1].effect.health_change - pair[0].effect.health_change

    if better.health_change <= played.health_change and not played.is_fatal:
        return None
    pairs = [(a, b) for a in played.steps for b in better.steps if a.move.card == b.move.card]
    return max((pair for pair in pairs if gain(pair) > 0), key=gain, default=None)


def _is_better(weapon: Weapon | None, other: Weapon | None) -> bool:
    if weapon is None or other is None:
        return weapon is not None
    less_worn = other.limit is not None and (weapon.limit is None or weapon.limit > other.limit)
    return weapon.value > other.value or less_worn
