"""Where puzzles come from: games played for the purpose, and players' lost games."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random

from rules.cards.deck import Card
from rules.cards.game import Game, Status
from rules.cards.history import History
from rules.cards.moves import SKIP, Move
from rules.cards.puzzles.grading import grade_of
from rules.cards.puzzles.proof import MOST_CARDS, Prover, cards_left
from rules.cards.rulesets import RuleSet
from rules.cards.search.budget import positions
from rules.cards.solver import solve_within

#: How many cards a new puzzle of each grade has left.
SIZES = {1: range(5, 8), 2: range(5, 10), 3: range(6, 11), 4: range(7, 13), 5: range(7, 13)}
#: A deal that takes more work to win is passed over.
_POSITIONS_PER_DEAL = 1200
_ENDINGS_PER_DEAL = 12
#: So many different moves must look safe, or the answer would be the only card that doesn't kill.
_LEAST_CANDIDATES = 3
#: How often a skip may be the answer. Unchecked, it is the answer to half of all puzzles.
_SKIPS_ALLOWED = 0.3


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: RuleSet
    #: A game record that leads to the position.
    deck: tuple[Card, ...]
    moves: tuple[Move, ...]
    solution: tuple[Move, ...]
    grade: int

    @property
    def position(self) -> Game:
        return Game.start(self.rules, self.deck).play_all(self.moves)


def new_puzzle(rules: RuleSet, grades: Collection[int], rng: Random) -> Puzzle:
    """One of any of the grades. Budgets are work, not time, so a seed always gives the same."""
    sizes = range(SIZES[min(grades)].start, SIZES[max(grades)].stop)
    unwanted = (None,) if rng.random() < _SKIPS_ALLOWED else (None, SKIP)
    while True:
        deck, prover = rules.shuffled(rng), Prover(rules)
        start = Game.start(rules, deck)
        won = solve_within(start, positions(_POSITIONS_PER_DEAL), stop_at_win=True)
        if not won.won:
            continue
        for history in _careless_endings(History(start).play_all(won.moves), sizes, prover, rng):
            game = history.game
            if prover.only_move(game) in unwanted:
                continue
            if (grade := grade_of(game, prover)) in grades and cards_left(game) in SIZES[grade]:
                return Puzzle(rules, deck, history.moves, tuple(prover.winning_line(game)), grade)


def mixed_puzzles(rules: RuleSet, grades: Collection[int], rng: Random) -> Iterator[Puzzle]:
    """Without end, and one of each grade before any grade comes again."""
    while True:
        wanted = set(grades)
        while wanted:
            yield (puzzle := new_puzzle(rules, wanted, rng))
            wanted.remove(puzzle.grade)


def turning_point(history: History) -> Game | None:
    """The last position of a lost game that could be won, if it is a puzzle."""
    prover = Prover(history.start.rules)
    if history.game.status is Status.DEAD:
        for step in reversed(history.steps):
            if cards_left(step.before) > MOST_CARDS:
                break
            if prover.can_win(step.before):
                return step.before if prover.only_move(step.before) else None
    return None


def _careless_endings(won: History, sizes: range, prover: Prover, rng: Random) -> Iterator[History]:
    """Positions of the right size, met by a player who ends the game in any way that still wins.

    Carelessness uses up spare health, and that is what leaves a single way out.
    """
    met = set()
    fork = next(n for n, step in enumerate(won.steps) if cards_left(step.before) <= sizes[-1] + 4)
    for _ in range(_ENDINGS_PER_DEAL):
        history = won.until(fork)
        while cards_left(game := history.game) >= sizes[0]:
            if cards_left(game) in sizes and game not in met and _has_candidates(game):
                met.add(game)
                yield history
            moves = _careless_first(game, rng)
            history = history.play_all([next(m for m in moves if prover.can_win(game.play(m)))])


def _careless_first(game: Game, rng: Random) -> list[Move]:
    return sorted(
        game.legal_moves(), key=lambda move: game.effect(move).health_change + rng.gauss(0, 6)
    )


def _has_candidates(game: Game) -> bool:
    """Whether there is much to choose from: a new table, or most of one and the right to skip."""
    if game.taken_this_turn > (0 if game.bar(SKIP) else 1):
        return False
    safe = [m for m in game.legal_moves() if game.health + game.effect(m).health_change > 0]
    kinds = {move.card and (move.card.role, game.rules.values[move.card]) for move in safe}
    return len(kinds) >= _LEAST_CANDIDATES
