"""The best score by trying everything in the real engine: the yardstick for the solver."""

from collections.abc import Hashable

from rules.cards import Game


def best_score(game: Game) -> int:
    """It prunes nothing but repeated positions, which is also what ends Donsol's endless skips."""
    scores: set[int] = set()
    seen: set[Hashable] = set()
    stack = [game]
    while stack:
        game = stack.pop()
        if score := game.score:
            scores.add(score.total)
        elif (key := _all_that_matters(game)) not in seen:
            seen.add(key)
            stack += map(game.play, game.legal_moves())
    return max(scores)


def _all_that_matters(game: Game) -> Hashable:
    weapon = game.weapon and (game.weapon.value, game.weapon.limit)
    turn = game.taken_this_turn, game.turn_began_with_skip, game.sated
    return game.table, game.deck, game.health, weapon, turn
