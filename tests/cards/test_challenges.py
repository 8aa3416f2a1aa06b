from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.models import Player
from armies.models import Commander
from battleofcards.display.sharing import squares
from battleofcards.models import CardGame, DailyDeal, replay
from battleofcards.queries.today import new_answers
from heroes_lib.moments import today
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
    assert "Everyone who finishes it appears here" in text_of(owner.get(game.challenge_url))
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


def answer(client, game, moves=DECK):
    client.post(game.challenge_url)
    play(client, moves)
    return CardGame.objects.get(token=client.session.game.token)


def test_everyone_who_has_answered_sees_everyone_best_first(game, owner, outsider, client):
    best = answer(outsider, game)
    assert "Outsider" not in text_of(client.get(game.challenge_url))
    answer(client, game, "8C 9D 7C 2H 3S")

    for reader, names in [
        (owner, ["Outsider", "A guest", "You"]),
        (client, ["Outsider", "You", "Ivan"]),
    ]:
        assert [side.name for side in reader.get(game.challenge_url).context["sides"]] == names
    picked = client.get(game.challenge_url, {"game": best.challenge_token})
    assert picked.context["match"].other.game == best


def test_the_author_is_told_of_an_answer_until_they_look(game, owner, outsider, commander):
    outsider.post(game.challenge_url)
    owner.get(game.challenge_url)
    assert not new_answers(Player(commander))

    play(outsider, DECK)

    assert [each.game.player.name for each in new_answers(Player(commander))] == ["Outsider"]
    owner.get(game.challenge_url)
    assert not new_answers(Player(commander))


def test_a_daily_game_answers_every_link_that_its_player_opens(owner, outsider, client):
    DailyDeal.objects.create(day=today(), deck=DECK)
    for each in (owner, client, outsider):
        each.post("/cards/daily/")
        play(each, DECK)
    ivans, guests, _ = CardGame.objects.order_by("pk")

    for author, shared in [(owner, ivans), (client, guests)]:
        assert "Outsider" not in text_of(author.get(shared.challenge_url))
        outsider.get(shared.challenge_url)
        page = text_of(author.get(shared.challenge_url))
        assert "A tie You 20 Won Outsider 20 Won The moves are shown once" in page


def test_a_challenge_sent_back_shows_the_first_game_and_deals_nothing(game, owner, outsider):
    sent_back = answer(outsider, game)

    page = owner.post(sent_back.challenge_url, follow=True)

    assert page.context["match"].own.game == game
    assert CardGame.objects.count() == 2
    assert not new_answers(Player(sent_back.player))


def test_a_second_try_is_never_shown_as_fair(game, owner, commander):
    scouted = answer(Client(), game)
    CardGame.objects.filter(pk=scouted.pk).update(player=commander, guest=None)
    owner.post(f"{game.get_absolute_url()}play/")
    play(owner, DECK)

    assert "Ivan 20 Won · not a first try" in text_of(owner.get(game.challenge_url))
    assert "20 · not a first try" in text_of(Client().get(scouted.challenge_url))
    assert "20 · Known deal" in text_of(Client().get(CardGame.objects.first().challenge_url))


def test_a_banned_player_neither_challenges_nor_answers(game, owner, outsider, commander):
    theirs = answer(outsider, game)
    Commander.objects.filter(username="Outsider").update(is_active=False)

    assert not new_answers(Player(commander))
    assert "Outsider" not in text_of(owner.get(game.challenge_url))
    assert owner.get(theirs.challenge_url).status_code == 404
