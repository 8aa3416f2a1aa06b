import pytest

from battleofcards.models import DailyDeal
from heroes_lib.moments import today
from rules.cards import parse_deck
from rules.cards.difficulty import graded_deal
from tests.actions import hidden, play, text_of
from tests.cards.test_stored_games import finish
from tests.factories import configure

pytestmark = pytest.mark.django_db


def test_a_graded_deal_is_named_pays_and_is_offered_again(owner, monkeypatch):
    asked = []

    def compute(function, rules, difficulty, *_):
        asked.append((function, rules.key, difficulty))
        return parse_deck("2C")

    monkeypatch.setattr("battleofcards.services.deals.compute", compute)

    for _ in range(2):
        table = owner.post("/cards/new/", {"rules": "donsol", "difficulty": " Hard"}, follow=True)
    ending = play(owner, "2C")

    assert asked[0] == (graded_deal, "donsol", "hard")
    assert "Donsol · Hard deal" in text_of(table)
    assert "You earned" in text_of(ending)
    assert hidden(ending, "difficulty") == "hard"
    assert owner.get("/cards/new/").context["form"]["difficulty"].value() == "hard"


def test_a_rule_set_that_is_switched_off_is_not_offered_taught_or_dealt(client, owner):
    old = finish(owner, "2C", rules="donsol")
    configure(cards_donsol_enabled=False, cards_battle_enabled=False)

    refusals = [
        client.post("/cards/new/", {"rules": "Donsol"}),
        client.post(f"{old.get_absolute_url()}play/", follow=True),
        client.post(old.challenge_url, follow=True),
    ]

    assert all("switched off on this site" in text_of(page) for page in refusals)
    assert client.session.game is None
    assert b'value="donsol"' not in client.get("/cards/new/").content
    assert "All 54" not in text_of(client.get("/cards/rules/"))
    assert client.get(old.get_absolute_url()).status_code == 200
    client.post("/cards/new/")
    assert client.session.game.rules == "scoundrel"
    DailyDeal.objects.create(day=today(), deck="2C")
    owner.post("/cards/daily/")
    assert owner.session.game.origin == "daily"
