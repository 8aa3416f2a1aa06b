"""Two members' games in one round, side by side."""

from django.utils.functional import cached_property

from battleofcards.display.challenge import Match, Side
from circles.display.games import pick_name
from circles.display.reveal import ResultCard, result_cards
from circles.models import Member, Round
from circles.queries.games import wars_between
from march.display.road import Stage, road_of
from rules.war.tournament import FULL_POINTS


class Pair:
    def __init__(self, round: Round, reader: Member, first_id: str, second_id: str) -> None:
        """Where an id names nobody, the reader's own game stands beside the best other."""
        self.round, self.name = round, pick_name(round.pick)
        self.cards = result_cards(round, reader)
        second = next((card for card in self.cards if _is(card, second_id)), None)
        rest = [card for card in self.cards if card is not second]
        first = max(rest, key=lambda card: (_is(card, first_id), card.is_own))
        self.sides = first, second or next(card for card in rest if card is not first)

    @cached_property
    def match(self) -> Match | None:
        """None unless both card games are stored and over."""
        games = [(side.attempt.card_game, side.name) for side in self.sides]
        sides = [Side(game, name) for game, name in games if game and game.finished_at]
        return Match(sides[0], sides[1], shows_moves=True) if len(sides) == 2 else None

    @property
    def columns(self) -> list[tuple[ResultCard, float | list[Stage] | None]]:
        """A run comes with its road, and a plan with its share of the wars between the two."""
        if not self.round.army:
            runs = ((side, side.attempt.run) for side in self.sides)
            return [(side, road_of(run) if run else None) for side, run in runs]
        attempts = sorted((side.attempt for side in self.sides), key=lambda each: each.pk)
        scores = dict(zip(attempts, wars_between(self.round, attempts), strict=True))
        return [(side, scores[side.attempt].points / FULL_POINTS) for side in self.sides]


def _is(card: ResultCard, member_id: str) -> bool:
    return str(card.attempt.member_id) == member_id
