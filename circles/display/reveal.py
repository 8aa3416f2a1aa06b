"""A round that is over: a card for each who played, to be turned from the last to the first."""

from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from circles.display.games import fate, pick_name, shown_score
from circles.display.standings import ContestTable
from circles.models import Attempt, Member, Round
from fronts.display.planning import ShownFront, show_plan
from rules.war.fronts import Plan

#: As many as lie on the card table. The others are a list.
_LARGE_CARDS = 4


class ResultCard(NamedTuple):
    attempt: Attempt
    name: str
    score: str
    fate: str
    plan: list[ShownFront] | None
    is_own: bool


def result_cards(round: Round, reader: Member) -> list[ResultCard]:
    """Best first."""
    attempts = list(round.attempts.select_related("member").order_by("-points", "pk"))
    cards = []
    for attempt in attempts:
        score = shown_score(round.game, attempt.score)
        outcome, plan = fate(round.game, attempt.won, attempt.score), None
        if round.army and attempt.plan:
            plan = show_plan(Plan.from_record(round.army.warriors, attempt.plan), round.army)
            if len(attempts) == 1 and attempt.points == 1:
                score, outcome = "—", _("unopposed")
        is_own = attempt.member_id == reader.pk
        cards.append(ResultCard(attempt, str(attempt.member), score, outcome, plan, is_own))
    return cards


class Reveal:
    def __init__(self, round: Round, member: Member, next_round: Round | None) -> None:
        self.round, self.name = round, pick_name(round.pick)
        self.next_name = pick_name(next_round.pick) if next_round else ""
        self.cards = result_cards(round, member)
        self.large, self.others = self.cards[:_LARGE_CARDS], self.cards[_LARGE_CARDS:]
        self.table = ContestTable(round.contest, member, after=round)
        own = next((card.attempt for card in self.cards if card.is_own), None)
        self.is_new = not (own and own.is_seen)

    @property
    def headline(self) -> str:
        if not (names := [card.name for card in self.cards if card.attempt.place == 1]):
            return _("Nobody finished")
        text = _("%(names)s wins") if len(names) == 1 else _("A tie: %(names)s")
        return text % {"names": ", ".join(names)}

    @property
    def question(self) -> str:
        """Asked before the last two cards are turned together, and so in alphabetical order."""
        if len(self.cards) < 2:
            return ""
        one, other = sorted(card.name for card in self.cards[:2])
        return _("%(one)s or %(other)s?") % {"one": one, "other": other}

    @cached_property
    def champions(self) -> list[Member]:
        """Of the evening or the week, if this round was its last."""
        contest = self.round.contest
        if not contest.is_over or contest.rounds.filter(number__gt=self.round.number).exists():
            return []
        return list(contest.winners.all())
