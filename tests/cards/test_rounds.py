"""A deck dealt to a group of friends."""

import pytest

from accounts.models import Player
from battleofcards.models import CardGame
from battleofcards.queries.feats import results_of
from battleofcards.queries.today import game_in_progress
from battleofcards.services import rounds
from tests.actions import deal, play, press, text_of

pytestmark = pytest.mark.django_db

DECK, BACK = "9D 8C 7C 2H 3S", "/somewhere/"


@pytest.fixture
def game(owner, commander):
    return rounds.deal_round(owner.session, Player(commander), "scoundrel", DECK, BACK)


@pytest.mark.parametrize("action", ["hint", "undo"])
def test_a_round_has_no_help(game, owner, action):
    assert f"/cards/{action}/" not in play(owner, "9D").content.decode()

    assert "without hints or undo" in text_of(press(owner, action))
    assert (owner.session.game.moves, owner.session.game.hint) == ("9D", None)


def test_it_pays_nothing_leads_back_and_tells_nobody_until_unsealed(
    game, owner, outsider, admin, commander
):
    ending = play(owner, DECK)
    game.refresh_from_db()
    challenge = f"/cards/challenges/{game.challenge_token}/"

    assert (game.score, game.gold, commander.feats.count()) == (20, 0, 0)
    assert f'class="button" href="{BACK}"' in ending.content.decode()
    assert challenge not in ending.content.decode()
    for page in ("", "review/", "play/"):
        secret = outsider.post(game.get_absolute_url() + page)
        assert "still a secret This game's" in text_of(secret)
        assert ("Won" in text_of(secret), BACK in secret.content.decode()) == (False, False)
    assert outsider.get(challenge).status_code == 404
    assert results_of(commander) == []
    assert admin.get("/admin/battleofcards/cardgame/").context["cl"].result_count == 0

    rounds.unseal(CardGame.objects.all())

    assert "Move 0 of 5" in text_of(outsider.get(game.get_absolute_url()))
    assert outsider.get(challenge).status_code == 200


def test_a_guests_game_in_progress_is_put_aside_and_offered_again(client):
    earlier = deal(client, "2C 3C")
    play(client, "2C")

    rounds.deal_round(client.session, Player(guest_id=earlier.guest_id), "battle", DECK, BACK)

    assert "put aside" in text_of(play(client, DECK))
    client.post("/cards/resume/", {"game": earlier.token})
    assert client.session.game.moves == "2C"


def test_it_is_found_and_goes_on_on_another_device(game, owner, commander, client_of):
    play(owner, "9D")
    phone, player = client_of(commander), Player(commander)
    assert game_in_progress(player, phone.session.game) == game

    rounds.continue_round(phone.session, player, game)

    assert (owner.session.game, phone.session.game.moves) == (None, "9D")
