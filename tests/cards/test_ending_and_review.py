from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from battleofcards.display.mistakes import describe_turn, explain_mistake
from battleofcards.models import CardGame, replay
from battleofcards.queries.feats import results_of
from heroes_lib.workers import WorkersBusyError
from rules.cards import parse_move
from rules.cards.review import review
from rules.cards.review.contrast import contrast
from tests.actions import hidden, play, press, text_of
from tests.cards.test_stored_games import finish, reviewed

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def test_the_ending_compares_the_score_with_the_best_and_with_ones_own(client):
    finish(client, "9C")
    assert "Your best" not in text_of(client.get("/cards/"))
    finish(client, "AC")
    assert "Your best 11 Play again" in text_of(client.get("/cards/"))
    finish(client, "5C 5D")
    ending = client.get("/cards/")
    assert "Your best 15 new record" in text_of(ending)

    form = {"game": hidden(ending, "game")}

    assert text_of(Client().post("/cards/best/", form, headers=HTMX)) == "Best found"
    assert "Best possible 20" in text_of(client.post("/cards/best/", form, follow=True))


def test_a_busy_solver_leaves_the_ending_a_button_that_does_not_press_itself(client, monkeypatch):
    def refuse(game):
        raise WorkersBusyError

    monkeypatch.setattr("battleofcards.services.reviews.store_review", refuse)

    response = client.post("/cards/best/", {"game": finish(client, "2C").token}, headers=HTMX)

    assert (response.status_code, text_of(response)) == (200, "Best found Ask the solver")
    assert b'hx-trigger="submit"' in response.content


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "index", "better", "why"),
    [
        (
            "battle",
            "9C 7D",
            "9C 7D",
            0,
            "7D",
            "You took 9♣ bare-handed for 9; 7♦ first would have cost 2.",
        ),
        (
            "battle",
            "7D 5S 9C",
            "7D 5S 9C",
            1,
            "9C",
            "You broke the weapon on 9♣ for 9; 9♣ first would have cost 2.",
        ),
        (
            "battle",
            "2D 9C 8D",
            "2D 9C 8D",
            1,
            "8D",
            "You struck 9♣ for 7; 8♦ first would have cost 1.",
        ),
        (
            "battle",
            "5H 9C",
            "5H 9C",
            0,
            "9C",
            "You gained 0 from 5♥; 9♣ first would have made that 5.",
        ),
        (
            "donsol",
            "10D 8S KC JH",
            "10D 8S KC",
            0,
            "JH",
            "for 15; in the order J♥, 10♦, K♣, 8♠ it would have cost 5.",
        ),
        (
            "battle",
            "7H 9C 2D",
            "7H 2D 9C",
            0,
            "2D",
            "You gained 0 from 7♥; the order 2♦, 9♣, 7♥ would have made that 7.",
        ),
        (
            "scoundrel",
            "7D 9C",
            "7D bare:9C",
            1,
            "9C",
            "for 9; with the weapon it would have cost 2.",
        ),
        ("battle", "5C 6C 7C 8C AD", "5C 6C 7C", 0, "skip", "This table cost 18 health; a skip"),
        ("battle", "AC KC QC JC AD", "AC KC", 0, "skip", "This table was fatal as played"),
        ("battle", "AD 2C 3C 4C 5C", "skip", 0, "AD", "worth playing, A♦ first"),
        (
            "battle",
            "AC 2C 3H KC 5D",
            "AC 3H KC",
            2,
            "2C",
            "K♣ hit for 13 with 9 health left; 2♣ first would have ended the turn alive, on 7.",
        ),
        (
            "battle",
            "2C 3C 4C AD 5C",
            "2C 3C 4C",
            2,
            "AD",
            "A♦ was left for the next turn; it was better to leave 4♣.",
        ),
        (
            "battle",
            "9D 2D",
            "9D 2D",
            0,
            "2D",
            "2♦ first would have ended the turn with a better weapon.",
        ),
    ],
)
def test_a_mistake_is_told_in_cards_and_numbers(rules, deck, moves, index, better, why):
    turns = contrast(replay(rules, deck, moves), index, parse_move(better))

    assert why in explain_mistake(turns, is_own=True)
    assert "You" not in explain_mistake(turns, is_own=False)


def test_a_turn_is_told_by_its_moves_and_what_it_leaves():
    turns = contrast(replay("battle", "9C 7D", "9C 7D"), 0, parse_move("7D"))

    assert describe_turn(turns.played) == "9♣, 7♦ · health −9 · weapon 7"
    assert describe_turn(turns.better) == "7♦, 9♣ · health −2 · weapon 7, limit 8"


def test_the_better_move_is_shown_on_the_table_and_the_best_line_can_be_played_from(client):
    record = finish(client, "AD AC KC", "AC KC")
    url, why = record.get_absolute_url(), "took K♣ bare-handed for 13; A♦ first would have cost 0."
    assert f"You {why}" in text_of(reviewed(client, record))

    shown = Client().get(url, {"line": "better", "step": 1})
    best = client.get(url, {"line": "best", "step": 2})
    client.post(f"{url}play/", {"line": hidden(best, "line"), "step": 2})

    assert str(shown.context["board"].pointed_at) == "AD"
    assert f"The player {why}" in text_of(shown)
    assert (client.session.game.moves, client.session.game.origin) == (
        "AD AC",
        CardGame.Origin.PRACTICE,
    )


def test_the_link_to_the_best_line_opens_the_best_line(client):
    reviewed(client, record := finish(client, "AD AC KC", "AC KC"))

    link = client.get(record.get_absolute_url(), {"line": "best", "step": 1}).context["share_url"]

    assert link == f"http://testserver{record.get_absolute_url()}?line=best"


@pytest.mark.parametrize(("undone", "blamed"), [(False, []), (True, [0])])
def test_a_practice_is_blamed_only_for_its_own_moves(client, outsider, undone, blamed):
    theirs = finish(outsider, "AD AC KC 9S", "AC KC")
    client.post(f"{theirs.get_absolute_url()}play/", {"step": 1})
    if undone:
        press(client, "undo")
        play(client, "AC")
    play(client, "KC")
    practice = CardGame.objects.get(origin="practice")
    mistakes = [{"index": 0, "better": "AD", "cost": 0.5}]

    reviewed(client, practice)
    practice.refresh_from_db()
    practice.review |= {"mistakes": mistakes, "last_winnable": 0}
    practice.save()

    shown = reviewed(client, practice).context["review"]
    assert [mistake.step for mistake in shown.mistakes] == blamed
    assert ("where this practice began" in shown.hindsight) != undone


def test_a_review_names_no_mistake_among_the_given_moves():
    history = replay("battle", "AD AC KC", "AC KC")

    assert [each.index for each in review(history, 5).mistakes] == [1]
    assert review(history, 5, given=2).mistakes == ()


def test_an_earlier_releases_practice_began_where_it_left_the_game(client):
    client.post(f"{finish(client, '2C 3C 4C 5C').get_absolute_url()}play/", {"step": 2})
    play(client, "5C 4C")
    CardGame.objects.update(given_moves=0)

    migration = import_module("battleofcards.migrations.0009_answers_and_rounds")
    migration.find_where_practice_began(apps, None)

    assert list(CardGame.objects.order_by("pk").values_list("given_moves", flat=True)) == [0, 2]


@pytest.mark.parametrize("aid", [{"hinted": True}, {"origin": "shared"}])
def test_an_aided_win_is_nobodys_best(owner, commander, aid):
    finish(owner, "9C")
    CardGame.objects.filter(pk=finish(owner, "2C").pk).update(**aid)

    assert "Your best 11 Play again" in text_of(owner.get("/cards/"))
    assert owner.get("/cards/games/").context["statistics"].best_score == 11
    assert results_of(commander)[0].best_score == 11
