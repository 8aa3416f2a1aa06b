"""A game moves between a player's devices, and is never on two."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.forms import AuthenticationForm
from django.db import connection
from django.test import Client

from battleofcards.models import CardGame
from tests.actions import deal, dealing, hidden, play, text_of
from tests.cards.test_stored_games import sign_in
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db

DECK = "5D 7C 6S"


@pytest.fixture
def desktop(commander, client_of):
    return client_of(commander)


def take_up(client, page="/cards/new/"):
    return client.post("/cards/resume/", {"game": hidden(client.get(page), "game")}, follow=True)


def test_a_game_taken_up_elsewhere_leaves_the_first_device_and_still_pays(owner, desktop):
    token = deal(owner, DECK).token
    play(owner, "5D")

    take_up(desktop, "/cards/")
    left = owner.post("/cards/", {"game": token, "step": 1, "move": "6S"}, follow=True)

    assert (owner.session.game, desktop.session.game.moves) == (None, "5D")
    assert "in progress in another browser" in text_of(left)
    play(desktop, "7C")
    take_up(owner)
    assert "You earned" in text_of(play(owner, "6S"))
    assert "Take it up" not in text_of(desktop.get("/cards/"))


def test_the_game_that_was_here_is_put_aside_not_lost(owner, desktop):
    far, near = deal(owner, DECK), deal(desktop, "2C 3C")
    play(desktop, "2C")

    take_up(desktop)
    desktop.post("/cards/resume/", {"game": far.token})
    assert desktop.session.game.token == far.token

    take_up(desktop)
    assert (desktop.session.game.token, desktop.session.game.moves) == (near.token, "2C")


def test_only_its_player_can_take_up_a_game_and_only_while_it_lasts(owner, desktop, outsider):
    form = {"game": deal(owner, DECK).token}

    assert "no longer waiting" in text_of(outsider.post("/cards/resume/", form, follow=True))
    play(owner, DECK)
    assert "no longer waiting" in text_of(desktop.post("/cards/resume/", form, follow=True))
    assert (outsider.session.game, desktop.session.game) == (None, None)


def test_a_game_begun_as_a_guest_can_be_taken_up_until_its_session_expires(
    clock, client, commander, client_of
):
    deal(client, DECK)
    sign_in(client, commander)

    assert "Take it up" in text_of(client_of(commander).get("/cards/"))
    clock.shift(timedelta(days=91))
    assert "Take it up" not in text_of(client_of(commander).get("/cards/"))


def test_a_game_begun_under_the_first_release_can_be_taken_up(owner, desktop):
    deal(owner, DECK)
    CardGame.objects.update(session_key="")
    migration = import_module("battleofcards.migrations.0003_find_games_in_sessions")

    migration.note_sessions(apps, SimpleNamespace(connection=connection))

    take_up(desktop)
    assert (owner.session.game, desktop.session.game.deck) == (None, DECK)


def test_a_sign_in_sent_twice_leaves_one_game_that_still_pays(client, commander, monkeypatch):
    """The first ends, and even plays on, while the second checks its password."""
    deal(client, DECK)
    first = Client()
    first.cookies["sessionid"] = client.session.session_key

    def let_the_first_finish(form, user):
        monkeypatch.undo()
        first.post(
            "/accounts/login/",
            {"username": commander.username, "password": PASSWORD, "guest": "mine"},
        )
        play(first, "5D")

    monkeypatch.setattr(AuthenticationForm, "confirm_login_allowed", let_the_first_finish)
    sign_in(client, commander)

    assert (first.session.game, client.session.game.moves) == (None, "5D")
    assert "You earned" in text_of(play(client, "7C 6S"))


@pytest.mark.parametrize(("guest", "moves"), [("mine", "5D"), ("not", None)])
def test_after_a_sign_in_in_another_tab_a_move_is_played_or_refused_aloud(commander, guest, moves):
    client = Client(enforce_csrf_checks=True)
    token = {"csrfmiddlewaretoken": hidden(client.get("/cards/"), "csrfmiddlewaretoken")}
    with dealing(DECK):
        client.post("/cards/new/", token)
    form = token | {"game": client.session.game.token, "step": 0, "move": "5D"}
    account = {"username": commander.username, "password": PASSWORD, "guest": guest}
    client.post("/accounts/login/", token | account)

    client.post("/cards/", form, headers={"HX-Request": "true"})

    assert (client.session.game and client.session.game.moves) == moves
    assert ("Nothing was done" in text_of(client.get("/cards/"))) == (moves is None)
