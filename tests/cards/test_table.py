import re
from random import Random

import pytest
from django.test import Client

from battleofcards.models import CardGame
from battleofcards.models.live_game import MAX_SKIPS
from rules.cards import BATTLE, write
from tests.actions import deal, hidden, play, press, text_of

pytestmark = pytest.mark.django_db

DECK = "5D 7C 6S 7S 2H 3H 9C 4D"


def offered(response):
    buttons = re.findall(
        r'<button[^>]* name="move" value="([^"]+)"([^>]*)>', response.content.decode()
    )
    return [move for move, rest in buttons if "disabled" not in rest]


def previews(response):
    choices = (each for slot in response.context["board"].slots for each in (slot.take, slot.bare))
    return {str(choice.move): choice.preview.text for choice in choices if choice}


def test_a_guest_starts_a_full_game_at_once(client):
    assert b'action="/cards/new/"' in client.get("/cards/").content

    response = client.post("/cards/new/", follow=True)

    assert sorted(client.session.game.deck.split()) == sorted(map(str, BATTLE.values))
    assert offered(response) == [*client.session.game.deck.split()[:4], "skip"]


def test_the_table_shows_the_position_and_survives_a_reload(client):
    deal(client, DECK)
    play(client, "5D 7C 6S")

    page = text_of(client.get("/cards/"))

    assert "17/20" in page
    assert "Cards left 5/8" in page
    assert "Hatchet 5 Limit 5: a greater monster breaks it." in page
    assert "Skeleton 6 falls to your weapon: −1 health. Take 3 cards." in page


def test_nothing_sent_depends_on_the_order_of_the_undealt_cards():
    top = ["5D", "7C", "6S", "7S"]
    rest = [str(card) for card in BATTLE.values if str(card) not in top]
    pages = set()
    for seed in range(3):
        client = Client()
        token = deal(client, " ".join(top + Random(seed).sample(rest, len(rest)))).token
        play(client, "5D")
        response = press(client, "hint")
        pages.add(
            re.sub(rf'{token}|csrfmiddlewaretoken" value="\w+', "", response.content.decode())
        )
        assert client.get(f"/cards/games/{token}/").status_code == 404

    assert len(pages) == 1


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "expected"),
    [
        ("battle", "5D 7C 8S 9C 2S 3H", "5D 7C 8S", {"9C": "−9", "2S": "−2", "3H": "+3"}),
        ("battle", "6D 9C 9S 2S", "6D 9C", {"9S": "weapon breaks, −9", "2S": "no damage"}),
        ("battle", "AC 2H 3H 8C", "AC 2H", {"3H": "wasted", "8C": "lethal, −8"}),
        ("battle", "5D 2D 9H", "5D", {"2D": "replaces your 5", "9H": "already full"}),
        ("scoundrel", "5D 8C", "5D", {"8C": "−3", "bare:8C": "−8"}),
    ],
)
def test_each_card_says_what_it_would_do(client, rules, deck, moves, expected):
    deal(client, deck, rules)

    response = play(client, moves)

    assert previews(response) == expected
    assert offered(response) == list(expected)


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "reason"),
    [
        ("battle", DECK, "5D", "the turn has begun"),
        ("battle", DECK, "skip", "not twice in a row"),
        ("battle", "2H 3H 4H 5H 6H", "2H 3H 4H", "the deck is empty"),
        ("donsol", DECK, "skip", "beat the monsters first"),
    ],
)
def test_a_refused_skip_says_why(client, rules, deck, moves, reason):
    deal(client, deck, rules)

    assert f"Skip S {reason}" in text_of(play(client, moves))
    assert f"isn't allowed: {reason}" in text_of(play(client, "skip"))
    assert client.session.game.moves == moves


def test_endless_skipping_in_donsol_has_an_end(client):
    deal(client, "2H 3H 4H 5H 6H", "donsol")
    session = client.session
    session["cards.game"] |= {"moves": " ".join(["skip"] * (MAX_SKIPS - 1))}
    session.save()

    assert "skip" not in offered(play(client, "skip"))
    assert "no skips are left" in text_of(play(client, "skip"))
    assert client.session.game.moves.count("skip") == MAX_SKIPS


@pytest.mark.parametrize(
    ("deck", "moves", "arithmetic"),
    [
        ("AC KC 2S 2H X1 3H", "AC KC", "Health −7 Monsters not fought −17 Score −24"),
        ("AD X1 JH", "AD X1 JH", "Health 20 A last heart at full health +11 Score 31"),
    ],
)
def test_the_end_shows_the_arithmetic_and_stores_the_game(client, deck, moves, arithmetic):
    record = deal(client, deck)

    response = play(client, moves)

    record.refresh_from_db()
    assert arithmetic in text_of(response)
    assert (record.moves, record.score) == (moves, record.history.game.score.total)
    assert offered(response) == []


@pytest.mark.parametrize(
    "change", [{}, {"step": "2"}, {"step": "x"}, {"step": "1", "game": "other"}]
)
def test_a_form_from_another_step_changes_nothing(client, change):
    deal(client, DECK)
    page = client.get("/cards/")
    form = {name: hidden(page, name) for name in ("game", "step")}
    client.post("/cards/", form | {"move": "5D"})

    response = client.post("/cards/", form | {"move": "7C"} | change, follow=True)

    assert (client.session.game.moves, offered(response)) == ("5D", ["7C", "6S", "7S"])


@pytest.mark.parametrize("move", ["9C", "bare:7C", "", "1Z", "\x00", "5D 7C"])
def test_a_bad_move_changes_nothing(client, move):
    deal(client, DECK)

    assert re.search("isn't allowed|not a move", text_of(press(client, move=move)))
    assert client.session.game.step == 0


def test_htmx_gets_the_new_table_in_one_round_trip(client):
    token = deal(client, DECK).token

    response = client.post(
        "/cards/", {"game": token, "step": 0, "move": " 5d"}, headers={"HX-Request": "true"}
    )

    assert response.content.strip().startswith(b'<div id="play">')
    assert offered(response) == ["7C", "6S", "7S"]


def test_undo_goes_back_only_to_the_last_card_revealed(client):
    token = deal(client, DECK).token
    play(client, "5D 7C 6S 2H")

    press(client, "undo")
    refused = press(client, "undo")
    client.post("/cards/", {"game": token, "step": 3, "move": "3H"})

    assert "can't be undone" in text_of(refused)
    assert client.session.game.moves == "5D 7C 6S", "a form drawn before the undo is stale too"


def test_starting_over_asks_first_and_stores_the_abandoned_game(client):
    old = deal(client, DECK)
    play(client, "5D")

    question = client.post("/cards/new/", {"rules": "donsol"})
    assert client.session.game.token == old.token
    client.post("/cards/new/", {name: hidden(question, name) for name in ("rules", "abandon")})

    old.refresh_from_db()
    assert (old.status, old.moves, old.score) == ("abandoned", "5D", None)
    assert client.session.game.rules == "donsol"


def test_a_double_click_deals_once(client):
    responses = [client.post("/cards/new/") for _ in range(2)]

    assert [response.url for response in responses] == ["/cards/"] * 2
    assert CardGame.objects.count() == 1


def test_a_hint_points_at_a_move_says_why_and_marks_the_game(client):
    deal(client, "AC KC 2S AD")

    response = press(client, "hint")

    assert re.search(r'pointed-at"[^>]* value="AD"', response.content.decode())
    assert re.search(r"Sunblade 14\. .+\. Chance to win: 100%", text_of(response))
    after = play(client, "AD")
    assert (b"pointed-at" in after.content, "hinted" in text_of(after)) == (False, True)


def test_the_lesson_shows_each_rule_and_leaves_the_game_alone(client):
    deal(client, DECK)
    events, response = [], client.get("/cards/lesson/")
    while moves := offered(response):
        (move,) = moves
        response = client.get("/cards/lesson/", {"step": hidden(response, "step"), "move": move})
        events.append(response.context["board"].last.effect.event)

    assert {"struck", "broke", "wasted", "skipped"} <= set(events)
    assert "You won" in text_of(response)
    assert write(client.session.game.history.game.table) == "5D 7C 6S 7S"


@pytest.mark.parametrize(
    ("asked", "back"), [("/cards/challenges/a/", "/cards/challenges/a/"), ("//example.org/", None)]
)
def test_the_lesson_ends_where_it_was_opened_if_that_is_on_this_site(client, asked, back):
    first = client.get("/cards/lesson/", {"next": asked})
    last = client.get("/cards/lesson/", {"next": asked, "step": 99})

    assert (f'name="next" value="{asked}"' in first.content.decode()) == bool(back)
    assert (f'class="button" href="{asked}"' in last.content.decode()) == bool(back)


@pytest.mark.parametrize(
    ("address", "notice"), [("/cards/", ""), ("/cards/undo/", "nothing more was done")]
)
def test_a_form_sent_again_acts_once_and_does_not_deny_it(client, address, notice):
    token = deal(client, DECK).token
    play(client, "5D")
    form = {"game": token, "step": 1, "move": "7C"}

    *_, again = (client.post(address, form, headers={"HX-Request": "true"}) for _ in range(2))

    assert client.session.game.step == 2
    assert notice in again.context["notice"]
    assert bool(notice) == bool(again.context["notice"])


def test_skipped_cards_are_shown_in_order_apart_from_the_unseen(client):
    deal(client, f"{DECK} KS 8H 3C")

    page = text_of(play(client, "skip"))

    assert "Not yet seen Monsters 13 3 Weapons — Health 8 Skipped" in page
    assert re.search("in this order Hatchet.* Boar.* Skeleton.* Ghoul, monster 7 Moves", page)
