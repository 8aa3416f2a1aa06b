"""Two friends, or two taps, at the same moment."""

from functools import partial

import pytest

from accounts.models import Player
from battleofcards.models import CardGame
from battleofcards.sessions import SessionStore
from circles.models import Member, Round
from circles.services import attempts, seats
from circles.services.rounds import settle_circle
from rules.war.fronts import even_split
from tests.circles.friends import SECOND, points_in
from tests.factories import CommanderFactory
from tests.operations.writes import race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def test_the_last_two_plans_close_the_round(ann, bob):
    round = ann.pick("fronts:")
    plan = even_split(round.army.warriors)

    race(*(partial(attempts.seal_plan, each.seat, round, plan) for each in (ann, bob)))

    assert (round.attempts.count(), ann.round.is_open) == (2, False)


def test_two_visits_score_a_round_once_and_open_one_more(ann, bob):
    ann.press("evening")
    round = ann.round
    ann.play(), bob.play(SECOND)

    assert race(*[partial(settle_circle, ann.circle.pk)] * 2) == ["done", "done"]

    assert (points_in(round), Round.objects.count()) == ({"Ann": 2, "Bob": 1}, 2)


def test_a_double_tap_deals_once(ann, bob):
    round, player = ann.pick(), Player(guest_id=ann.seat.guest_id)
    sessions = [SessionStore(ann.session.session_key) for _ in range(2)]

    race(*(partial(attempts.play_cards, each, player, ann.seat, round) for each in sessions))

    assert CardGame.objects.get().token == ann.session.game.token


def test_the_last_seat_goes_to_one(ann, monkeypatch):
    monkeypatch.setattr(seats, "MAX_MEMBERS", 2)
    joins = [partial(seats.join, ann.circle, Player(CommanderFactory()), name) for name in "BC"]

    assert race(*joins) == ["done", "refused"]
    assert Member.objects.count() == 2
