from datetime import timedelta

import pytest

from battleofcards.models import DailyDeal
from heroes_lib.moments import today
from tests.actions import deal, play, press, text_of
from tests.cards.test_stored_games import finish, sign_in
from tests.factories import configure


@pytest.fixture(autouse=True)
def _rates(clock, db):
    configure(gold_per_card_point=5, paid_card_wins_per_day=2)


def earnings(commander):
    return list(
        commander.ledger.filter(reason="cards").order_by("pk").values_list("amount", flat=True)
    )


def test_a_win_pays_by_its_score_once(owner, commander):
    token = deal(owner, "3C").token

    for _ in range(2):
        response = owner.post("/cards/", {"game": token, "step": 0, "move": "3C"}, follow=True)

    assert earnings(commander) == [85]
    assert "You earned 85 gold" in text_of(response)


def test_only_the_first_wins_of_a_day_pay(clock, owner, commander):
    for deck in ("2C", "AC KC", "3C", "4C"):
        finish(owner, deck)
    assert "today's paid wins are used up" in text_of(owner.get("/cards/"))

    clock.shift(timedelta(hours=12))
    finish(owner, "5C")

    assert earnings(commander) == [90, 85, 75]


def test_a_guest_is_told_why_nothing_was_earned(client):
    finish(client, "2C")

    assert "Guests earn no gold" in text_of(client.get("/cards/"))


def test_a_hint_forfeits_the_gold_even_after_an_undo(owner, commander):
    deal(owner, "2C 3C")
    play(owner, "2C")
    press(owner, "hint")
    press(owner, "undo")

    assert "played with a hint" in text_of(play(owner, "2C 3C"))
    assert earnings(commander) == []


@pytest.mark.parametrize("source", ["shared", "practice", "daily"])
def test_a_deal_that_could_have_been_seen_pays_nothing(client, owner, commander, source):
    url = finish(client, "2C 3C").get_absolute_url()
    DailyDeal.objects.create(day=today(), deck="2C 3C")
    if source == "daily":
        owner.post("/cards/daily/")
    else:
        owner.post(f"{url}play/", {"step": int(source == "practice")})

    response = play(owner, "3C" if source == "practice" else "2C 3C")

    assert "only a fresh deal" in text_of(response)
    assert earnings(commander) == []


def test_a_guests_win_is_explained_after_signing_in(client, commander):
    finish(client, "2C")
    sign_in(client, commander)

    page = text_of(client.get("/cards/"))

    assert "ended before you signed in" in page
    assert "Guests" not in page


def test_gold_is_spoken_of_only_where_a_win_would_pay(client, owner):
    def promises(player):
        deal(player, "AC KC")
        table, ending = text_of(player.get("/cards/")), text_of(play(player, "AC KC"))
        return "forfeits gold" in table, "Only a win earns gold" in ending

    assert (promises(owner), promises(client)) == ((True, True), (False, False))
    configure(gold_per_card_point=0)
    assert promises(owner) == (False, False)
    finish(client, "2C")
    assert "card wins don't pay on this site" in text_of(client.get("/cards/"))
    configure(gold_per_card_point=5, paid_card_wins_per_day=1)
    finish(owner, "2C")
    assert promises(owner) == (False, False)
