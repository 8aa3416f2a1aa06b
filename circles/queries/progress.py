"""Where a circle stands: who is in it, and how far each has got in the latest round."""

from typing import NamedTuple

from django.utils import timezone

from circles.models import Circle, Round
from rules.circles.places import Result
from rules.circles.programmes import Game, all_have_played

#: The attempt's field, and which of its game's fields has what value after a win.
_GAMES = {Game.CARDS: ("card_game", "status", "won"), Game.MARCH: ("run", "won", True)}


class Seat(NamedTuple):
    id: int
    name: str
    figure: int
    is_organiser: bool
    commander: int | None
    guest: str | None
    commander__is_active: bool | None

    @property
    def is_awaited(self) -> bool:
        return bool(self.guest or self.commander__is_active)


class AttemptState(NamedTuple):
    """An attempt, as its game stands now."""

    id: int
    member_id: int
    name: str
    figure: int
    is_over: bool
    #: None for a plan, and for a game that isn't finished, was given up or came too late.
    result: Result | None


def attempt_states(round: Round) -> list[AttemptState]:
    who = ("pk", "member", "member__name", "member__figure")
    if round.game == Game.FRONTS:
        return [AttemptState._make([*row, True, None]) for row in round.attempts.values_list(*who)]
    game, outcome, victory = _GAMES[Game(round.game)]
    facts = (game, f"{game}__finished_at", f"{game}__score", f"{game}__{outcome}")
    states = []
    for *attempt, game_id, finished_at, score, ending in round.attempts.values_list(*who, *facts):
        counts = finished_at and finished_at <= round.closes_at and score is not None
        result = Result(ending == victory, score) if counts else None
        states.append(AttemptState._make([*attempt, bool(finished_at or not game_id), result]))
    return states


class Progress:
    def __init__(self, circle: Circle) -> None:
        self.circle = circle
        self.seats = [Seat(*row) for row in circle.members.present().values_list(*Seat._fields)]
        self.round = circle.rounds.select_related("contest").first()
        self.open_round = self.round if self.round and self.round.is_open else None
        states = attempt_states(self.open_round) if self.open_round else []
        self.states = {state.member_id: state for state in states}

    @property
    def all_have_played(self) -> bool:
        return all_have_played(
            awaited={seat.id for seat in self.seats if seat.is_awaited},
            finished={state.member_id for state in self.states.values() if state.is_over},
        )

    @property
    def is_behind(self) -> bool:
        """Whether a round is due to be scored or opened, or a week to end."""
        if self.open_round:
            return self.all_have_played
        if self.round is None:
            return False
        now, daily_at = timezone.now(), self.circle.next_daily_at
        if not self.round.is_scored or (daily_at and daily_at <= now):
            return True
        return any(each.has_run_out(now) for each in self.circle.contests.filter(is_over=False))
