from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from battleofcards.display.sharing import squares
from battleofcards.models import CardGame, replay
from tests.actions import deal, hidden, play, text_of
from tests.cards.test_stored_games import finish

pytestmark = pytest.mark.django_db

DECK = "9D 8C 7C 2H 3S"


@pytest.fixture
def game(owner):
    return finish(owner, DECK, "8C 7C 9D 2H 3S")


def test_the_link_deals_the_deck_blind_and_then_shows_both_games(game, owner, client):
    invitation = client.get(game.challenge_url)
    assert "Ivan challenges you Won, score 7" in text_of(invitation)
    for secret in (game.token, "#c-", "Wolf"):
        assert secret not in invitation.content.decode()
    assert client.get(f"/cards/games/{game.challenge_token}/").status_code == 404

    for _ in range(2):
        table = client.post(game.challenge_url, follow=True)
    assert game.token not in table.content.decode()
    assert "Nobody has finished it yet" in text_of(owner.get(game.challenge_url))
    assert "See both games" in text_of(play(client, DECK))

    ours, theirs = client.get(game.challenge_url), owner.get(game.challenge_url)
    assert "Your game is the better You 20 Won Replay Ivan 7 Won" in text_of(ours)
    assert "Their game is the better You 7 Won Replay A guest 20 Won" in text_of(theirs)
    health = [[turn.health for turn in pair] for pair in ours.context["match"].turns]
    assert health == [[20, 5], [20, 7]]


def test_a_challenge_pays_nothing_and_has_one_attempt_even_if_given_up(game, outsider):
    outsider.post(game.challenge_url)
    assert "forfeits gold" not in text_of(outsider.get("/cards/"))
    deal(outsider, "2C")

    page = outsider.post(game.challenge_url, follow=True)

    assert "You — Abandoned" in text_of(page)
    assert game.answers.count() == 1


def test_accepting_asks_before_giving_up_another_game(game, client):
    deal(client, "2C")

    question = client.post(game.challenge_url)
    client.post(game.challenge_url, {"abandon": hidden(question, "abandon")})

    assert (client.session.game.deck, client.session.game.origin) == (DECK, "challenge")


def test_only_a_whole_finished_game_is_a_challenge(game, client):
    client.post(f"{game.get_absolute_url()}play/", {"step": 4})
    play(client, "3S")
    deal(client, "2C")

    for other in CardGame.objects.exclude(pk=game.pk):
        assert other.challenge_url == ""
        assert client.get(f"/cards/challenges/{other.challenge_token}/").status_code == 404


def test_games_of_the_first_release_each_get_a_link(game, owner):
    finish(owner, "2C")
    CardGame.objects.update(challenge_token=None)

    migration = import_module("battleofcards.migrations.0006_challenge_tokens")
    migration.give_tokens(apps, SimpleNamespace(connection=connection))

    assert len({each.challenge_url for each in CardGame.objects.all()} - {""}) == 2


def test_the_grid_shows_where_a_game_ended_and_not_where_it_skipped():
    deck = "2C 3C 4C 5C AC KC 2H 3H"

    grid = squares(replay("battle", deck, "skip AC KC"))

    assert grid == ["weak"] * 2 + ["fallen"] + ["unreached"] * 13
