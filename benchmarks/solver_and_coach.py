"""Measure the solver, the coach, the review, graded deals and puzzles, for docs/figures.md.

    python -m benchmarks.solver_and_coach [PART ...] [--deals N]

Times and time budgets are CPU time, so that other work on the machine matters little.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean
from time import process_time
from typing import TypeVar

from rules.cards import RULE_SETS, Game, RuleSet, Status
from rules.cards.coach import Reason, View, advise, autoplay
from rules.cards.difficulty import Difficulty, graded_deal, plausible_win_rate
from rules.cards.history import History
from rules.cards.puzzles.finding import new_puzzle
from rules.cards.puzzles.grading import GRADES, plausible_chance
from rules.cards.puzzles.proof import Prover, cards_left
from rules.cards.review import review
from rules.cards.solver import solve, winnable_deal
from sandbox.exhaustive_cards import best_score

SOLVER_SECONDS, SCORE_SECONDS, REVIEW_SECONDS = 0.5, 1, 1.8
SMALL_DECK = 12
FRESH_GAMES = 20
#: A tenth with fewer positions says more about luck than about the coach.
WELL_FILLED = 1000

#: One rule set's column of a table: the figures by their labels.
Figures = dict[str, str]
T = TypeVar("T")


def deals(rules: RuleSet, count: int, size: int | None = None) -> Iterator[Game]:
    """Fitting and tuning use other seeds."""
    rng = Random(f"benchmark {rules.key}")
    for number in range(count):
        if number % max(count // 10, 1) == 0:
            print(f"{rules.key}: {number}/{count}", file=sys.stderr)
        yield Game.start(rules, rules.shuffled(rng)[:size])


def timed(times: list[float], work: Callable[[], T]) -> T:
    began = process_time()
    result = work()
    times.append(process_time() - began)
    return result


def spread(times: Sequence[float]) -> str:
    """The median, the 99th percentile and the maximum, in milliseconds."""
    ordered = sorted(times)
    picks = ordered[len(ordered) // 2], ordered[len(ordered) * 99 // 100], ordered[-1]
    return " / ".join(f"{seconds * 1000:.{int(seconds < 0.01)}f}" for seconds in picks)


def share(hits: int, count: int) -> str:
    """A percentage with its 95% Wilson interval."""
    z = 1.96
    centre = (hits + z**2 / 2) / (count + z**2)
    margin = z * sqrt(hits * (count - hits) / count + z**2 / 4) / (count + z**2)
    return f"{hits / count:.1%} ({100 * (centre - margin):.1f}–{100 * (centre + margin):.1f})"


def measure_solver(rules: RuleSet, count: int) -> Figures:
    solving: list[float] = []
    dealing: list[float] = []
    decide = partial(solve, seconds=SOLVER_SECONDS, stop_at_win=True, clock=process_time)
    solutions = [timed(solving, partial(decide, game)) for game in deals(rules, count)]
    won = sum(solution.won for solution in solutions)
    unwinnable = sum(solution.unwinnable for solution in solutions)
    for seed in range(max(count // 10, 1)):
        timed(dealing, partial(winnable_deal, rules, Random(seed), 60))
    return {
        "Proven winnable": share(won, count),
        "Proven unwinnable, deals": str(unwinnable),
        "Undecided": share(count - won - unwinnable, count),
        "Time to decide, ms": spread(solving),
        "`winnable_deal`, ms": spread(dealing),
    }


def measure_scores(rules: RuleSet, count: int) -> Figures:
    times: list[float] = []
    improve = partial(solve, seconds=SCORE_SECONDS, clock=process_time)
    solutions = [timed(times, partial(improve, game)) for game in deals(rules, count)]
    return {
        "Mean score of the wins": f"{fmean(each.score for each in solutions if each.won):.1f}",
        "Best score proven": share(sum(each.optimal for each in solutions), count),
        "Time, ms": spread(times),
    }


def measure_exactness(rules: RuleSet, count: int) -> Figures:
    times: list[float] = []
    exact = 0
    for game in deals(rules, count, SMALL_DECK):
        solution = timed(times, partial(solve, game, SCORE_SECONDS, clock=process_time))
        exact += solution.optimal and solution.score == best_score(game)
    return {"Optimal, and equal to exhaustive search": str(exact), "Time, ms": spread(times)}


def measure_coach(rules: RuleSet, count: int) -> Figures:
    times: list[float] = []
    wins = 0
    # Each group's stated chances, with whether the game was won.
    groups: defaultdict[str, list[tuple[float, bool]]] = defaultdict(list)
    began = process_time()
    for game in deals(rules, count):
        given = []
        while game.status is Status.PLAYING:
            given.append(timed(times, partial(advise, View.of(game))))
            game = game.play(given[-1].move)
        won = game.status is Status.WON
        wins += won
        for advice in given:
            # Kept apart, as these would flatter the first and last tenths.
            certain = advice.reason in {Reason.SURE_WIN, Reason.NO_WIN_FOUND}
            tenth = 10 * min(int(advice.chance * 10), 9)
            label = f"`{advice.reason}`" if certain else f"{tenth}–{tenth + 10}%"
            groups[label].append((advice.chance, won))
    return {
        "Games won": share(wins, count),
        "Games a second": f"{count / (process_time() - began):.0f}",
        "One advice, ms": spread(times),
    } | {label: _stated_and_won(group) for label, group in sorted(groups.items())}


def _stated_and_won(group: Sequence[tuple[float, bool]]) -> str:
    stated, won = (100 * fmean(column) for column in zip(*group, strict=True))
    return f"{stated:.1f} → {won:.1f} ({len(group):,}){'' if len(group) >= WELL_FILLED else ' †'}"


def measure_review(rules: RuleSet, count: int) -> Figures:
    """On whole games: those lost after 30 moves or more by the coach with one move in 20 random."""
    rng = Random(0)
    times: list[float] = []
    certain = judged = 0
    while len(times) < count:
        history = History(Game.start(rules, rules.shuffled(rng)))
        while (game := history.game).status is Status.PLAYING:
            careless = rng.random() < 0.05
            move = rng.choice(game.legal_moves()) if careless else advise(View.of(game)).move
            history = history.play_all([move])
        if game.status is Status.DEAD and len(history.steps) >= 30:
            print(f"{rules.key}: {len(times)}/{count}", file=sys.stderr)
            reviewed = timed(times, partial(review, history, REVIEW_SECONDS, clock=process_time))
            certain += reviewed.lost_for_certain
            judged += reviewed.judged_moves == len(history.steps)
    return {
        "Every move judged, games": str(judged),
        "Turning point proved, games": str(certain),
        "Time, ms": spread(times),
    }


def measure_difficulty(rules: RuleSet, count: int) -> Figures:
    """The games that are counted are not those by which the deals were chosen."""
    rng = Random(f"benchmark {rules.key}")
    figures = {}
    for level in Difficulty:
        times: list[float] = []
        decks = [timed(times, partial(graded_deal, rules, level, rng, 60)) for _ in range(count)]
        games = [Game.start(rules, deck) for deck in decks if deck]
        plausible = fmean(plausible_win_rate(game, FRESH_GAMES, rng) for game in games)
        coached = fmean(game.play_all(autoplay(game)).status is Status.WON for game in games)
        figures[f"{level}: won by plausible play, by the coach"] = f"{plausible:.0%}, {coached:.0%}"
        figures[f"{level}: time to find, ms"] = spread(times)
    anything = fmean(plausible_win_rate(game, 1, rng) for game in deals(rules, FRESH_GAMES * count))
    return figures | {"any shuffle: won by plausible play": f"{anything:.0%}"}


def measure_puzzles(rules: RuleSet, count: int) -> Figures:
    rng = Random(f"benchmark {rules.key}")
    figures = {}
    for grade in GRADES:
        times: list[float] = []
        found = [timed(times, partial(new_puzzle, rules, [grade], rng)) for _ in range(count)]
        games = [puzzle.position for puzzle in found]
        plausible = fmean(plausible_chance(game, Prover(rules)) for game in games)
        cards = fmean(map(cards_left, games))
        figures[f"Grade {grade}: cards, plausible wins, mean ms to find"] = (
            f"{cards:.1f}, {plausible:.1%}, {1000 * fmean(times):.0f}"
        )
    return figures


#: Each part, with the number of deals that it plays for each rule set.
PARTS: dict[str, tuple[Callable[[RuleSet, int], Figures], int]] = {
    "solver": (measure_solver, 1000),
    "scores": (measure_scores, 200),
    "exactness": (measure_exactness, 30),
    "coach": (measure_coach, 4000),
    "review": (measure_review, 10),
    "difficulty": (measure_difficulty, 40),
    "puzzles": (measure_puzzles, 8),
}


def print_table(title: str, columns: dict[str, Figures]) -> None:
    print(f"| {title} | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for label in max(columns.values(), key=len):
        print(f"| {label} | {' | '.join(each.get(label, '') for each in columns.values())} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--deals", type=int, help="deals for each rule set")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part in options.parts or PARTS:
        measure, count = PARTS[part]
        count = options.deals or count
        columns = {key: measure(rules, count) for key, rules in RULE_SETS.items()}
        print_table(f"{part}, {count:,} deals", columns)


if __name__ == "__main__":
    main()
