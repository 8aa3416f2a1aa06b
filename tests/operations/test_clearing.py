from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from battleofcards.display.statistics import statistics
from battleofcards.models import CardGame
from heroes_lib.models import RateWindow
from heroes_site.housekeeping import clear_expired_data
from tests.actions import deal, play

pytestmark = pytest.mark.postgres

DECK = "5D 7C 6S 7S 2H 3H"


def test_only_guests_who_never_came_back_are_cleared(clock, owner):
    gone, returning = Client(), Client()
    deal(gone, DECK)
    kept = {deal(returning, DECK), deal(owner, DECK)}
    clock.shift(timedelta(days=89))
    play(returning, "5D")
    clock.shift(timedelta(days=2))

    clear_expired_data()

    assert set(CardGame.objects.all()) == kept
    assert Session.objects.get().pk == returning.session.session_key
    assert not RateWindow.objects.exists()


def test_a_game_forgotten_on_another_device_ends_no_streak(clock, owner, commander, client_of):
    deal(owner, DECK)
    clock.shift(timedelta(days=91))
    phone = client_of(commander)
    deal(phone, "2D")
    play(phone, "2D")
    clock.shift(timedelta(hours=1))

    clear_expired_data()

    record = statistics(commander.card_games.over())
    assert (record.games, record.current_streak) == (2, 1)
