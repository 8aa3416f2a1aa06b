"""A slow request, which read the session before another changed it, undoes nothing."""

import pytest
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.sessions.backends.base import UpdateError
from django.test import Client

from battleofcards.sessions import SessionStore
from tests.actions import deal, play
from tests.factories import PASSWORD

pytestmark = pytest.mark.postgres

DECK = "5D 7C 6S 7S 2H 3H"


@pytest.fixture
def slow_request(client, db):
    deal(client, DECK)
    session = client.session
    assert session.game.step == 0
    return session


def test_writing_another_key_does_not_rewind_the_game(client, slow_request):
    play(client, "5D 7C 6S")
    slow_request["theme"] = "dark"
    slow_request.save()
    assert (client.session.game.moves, client.session["theme"]) == ("5D 7C 6S", "dark")


def test_signing_in_does_not_rewind_the_game(client, slow_request):
    play(client, "5D 7C 6S")
    slow_request.cycle_key()
    assert SessionStore(slow_request.session_key).game.moves == "5D 7C 6S"


def test_a_late_write_does_not_revive_a_session_that_was_signed_out(client, slow_request):
    key = slow_request.session_key
    client.session.flush()
    slow_request["theme"] = "dark"
    with pytest.raises(UpdateError):
        slow_request.save()
    assert not SessionStore().exists(key)


def test_a_double_click_on_sign_in_keeps_the_game(client, commander, monkeypatch):
    """The first click ends while the second checks its password. The browser heeds the second."""
    deal(client, DECK)
    play(client, "5D")
    first_click = Client(headers={"Cookie": f"sessionid={client.session.session_key}"})
    credentials = {"username": commander.username, "password": PASSWORD, "guest": "mine"}

    def let_first_click_finish(form, user):
        monkeypatch.undo()
        assert first_click.post("/accounts/login/", credentials).status_code == 302

    monkeypatch.setattr(AuthenticationForm, "confirm_login_allowed", let_first_click_finish)
    assert client.post("/accounts/login/", credentials).status_code == 302
    assert client.session.game.moves == "5D"
    assert commander.card_games.get().origin == "random"
