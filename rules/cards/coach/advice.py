"""The coach's move, its reason and its chance of winning."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.cards.coach.judge import judge_for
from rules.cards.coach.network import probability
from rules.cards.coach.planning import endgame
from rules.cards.coach.reasons import Reason, reason_to_skip, reason_to_take
from rules.cards.coach.view import View
from rules.cards.deck import Card
from rules.cards.game import Game, Status
from rules.cards.moves import Move
from rules.cards.search.frontier import actions_of
from rules.cards.search.model import SKIPPING, action_for, move_for
from rules.cards.search.turns import turn_endings


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    #: From 0 to 1: how often the coach wins from such a position.
    chance: float


def advise(view: View) -> Advice:
    """The advice for a game in play. The same view always gets the same advice."""
    if view.health <= 0 or not view.table:
        raise ValueError(view)
    judge = judge_for(view.rules)
    start, unseen = judge.read(view)

    if view.knows_every_card:
        search = endgame(judge.model, start)
        move = move_for(search.actions[0], view.table)
        if search.score > 0:
            return Advice(move, Reason.SURE_WIN, 1.0)
        return Advice(move, Reason.NO_WIN_FOUND, 0.0)

    endings = turn_endings(judge.model, start)
    if not endings:
        action, _ = max(judge.model.successors(start), key=lambda option: option[1][1])
        return Advice(move_for(action, view.table), Reason.NO_WIN_FOUND, 0.0)

    best, trail = max(endings, key=lambda ending: judge.log_odds(ending[0], unseen))
    move, *later = _moves(actions_of(trail), view.table)
    if move.card is None:
        played_out = [end[1] for end, way in endings if SKIPPING not in actions_of(way)]
        reason = reason_to_skip(view.health, played_out)
    else:
        reason = reason_to_take(view, move.card, move.bare, later)
    return Advice(move, reason, probability(judge.log_odds(best, unseen)))


def chance_before_deal(view: View, move: Move) -> float:
    """The chance after a legal move that ends the turn alive, before the unseen cards are dealt."""
    judge = judge_for(view.rules)
    start, unseen = judge.read(view)
    if move.card is None:
        ending = judge.model.after_skip(start)
    else:
        # The model has no bare-handed move where the plain one comes to the same.
        options = dict(judge.model.successors(start))
        plain = options[action_for(Move(move.card), view.table)]
        ending = options.get(action_for(move, view.table), plain)
    return probability(judge.log_odds(ending, unseen))


def autoplay(game: Game) -> tuple[Move, ...]:
    """The moves of a player who follows the advice to the end of the game."""
    moves = []
    while game.status is Status.PLAYING:
        moves.append(advise(View.of(game)).move)
        game = game.play(moves[-1])
    return tuple(moves)


def _moves(actions: Sequence[int], table: tuple[Card, ...]) -> list[Move]:
    moves = []
    for action in actions:
        moves.append(move_for(action, table))
        table = tuple(card for card in table if card != moves[-1].card)
    return moves
