import html
import json
import re
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.test import Client

from battleofcards.models import CardGame, DailyDeal, Puzzle, PuzzleProgress
from battleofcards.services import puzzles
from battleofcards.sessions import GAME_KEY
from heroes_lib.moments import today
from rules.cards import RULE_SETS, Game, Status, parse_deck, parse_moves
from tests.actions import deal, play
from tests.downloads import downloaded
from tests.factories import configure

pytestmark = pytest.mark.django_db
NEXT = "/cards/puzzles/"
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _no_workers(monkeypatch):
    monkeypatch.setattr(
        "battleofcards.services.puzzles.compute", lambda function, *args: function(*args)
    )


def shelve(*grades):
    """Each is won by 8C 5C, and lost by 5C."""
    return [
        Puzzle.objects.create(code=f"battle-{health}-0-9D-8C5C-", rules="battle", grade=grade)
        for health, grade in enumerate(grades, start=1)
    ]


def text(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.content.decode())).split())


def press(client, url, *moves):
    """As a browser without scripts does."""
    page = client.get(url)
    for move in moves:
        assert f'name="move" value="{move}"' in page.content.decode()
        so_far = re.search('name="moves" value="(.*?)"', page.content.decode())[1]
        page = client.post(url, {"moves": so_far, "move": move}, follow=True)
    return page


def level_and_tally(client, puzzle):
    progress = client.get(puzzle.get_absolute_url()).context["puzzle"].progress
    return progress.level, progress.solved, progress.tried


@pytest.mark.parametrize("rules", ["battle", " Scoundrel "])
def test_the_first_visit_finds_a_puzzle_and_stores_nothing_about_the_guest(client, rules):
    page = client.get(NEXT, {"rules": rules}, follow=True)
    puzzle = Puzzle.objects.get()
    assert (puzzle.rules, puzzle.grade) == (rules.strip().lower(), 1)
    assert page.redirect_chain == [(puzzle.get_absolute_url(), 302)]
    assert "Exactly one move still wins." in text(page)
    assert Client().get(NEXT, {"rules": rules}).url == puzzle.get_absolute_url()
    assert not Session.objects.exists()


def test_the_deck_is_face_up_in_order(client):
    page = client.get(f"{NEXT}battle-9-0sh-2D-8D9HJC8S-8CX2/")
    assert re.search(r"top first 8 .* 8, monster 15 .* 15, monster", text(page))
    assert "Grade 2" in text(page)


@pytest.mark.parametrize("who", ["client", "owner"])
def test_the_next_puzzle_follows_the_players_level(request, who):
    visitor = request.getfixturevalue(who)
    first, second, third, harder = shelve(1, 1, 1, 2)
    for puzzle in first, second:
        assert visitor.get(NEXT).url == puzzle.get_absolute_url()
        assert "Solved" in text(press(visitor, puzzle.get_absolute_url(), "8C", "5C"))
    assert visitor.get(NEXT).url == harder.get_absolute_url()
    press(visitor, harder.get_absolute_url(), "5C")
    assert visitor.get(NEXT).url == third.get_absolute_url()
    assert level_and_tally(visitor, third) == (1, 2, 3)


def test_a_wrong_move_is_explained_and_a_second_try_counts_for_nothing(client):
    puzzle = shelve(1, 1, 1)[-1]
    page = press(client, puzzle.get_absolute_url(), "5C")
    assert "you are 6 health short of a win" in text(page)
    assert "8 is above the limit of 4 and hits in full, when your health is 3." in text(page)
    again = page.context["puzzle"].one_move_back_url
    assert "Solved" in text(press(client, again, "8C", "5C"))
    assert level_and_tally(client, puzzle) == (1, 0, 1)


def test_a_weapon_lost_on_the_way_to_defeat_is_accounted_for(client):
    page = press(client, f"{NEXT}donsol-13-1-AD-4C5SKC-5C6C/", "skip")
    assert (
        "Ghost 5 is above the limit of 3 and breaks the weapon. Forest king 15 meets bare hands"
    ) in text(page)


def test_a_rule_set_that_is_switched_off_is_not_offered(client):
    [puzzle] = shelve(1)
    configure(cards_donsol_enabled=False)

    page = client.get(f"{NEXT}?rules=donsol", follow=True)

    assert page.redirect_chain == [(puzzle.get_absolute_url(), 302)]
    assert b"?rules=scoundrel" in page.content
    assert b"?rules=donsol" not in page.content


def test_an_address_cannot_store_new_guests_progress_without_end(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guest_deal": (2, 86400)}
    [puzzle] = shelve(1)

    answers = [Client().post(puzzle.get_absolute_url(), {"hint": 1}) for _ in range(3)]

    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert Session.objects.count() == 2


def test_a_hint_points_at_the_move_and_counts_as_a_miss(client):
    [puzzle] = shelve(1)
    page = client.post(puzzle.get_absolute_url(), {"hint": 1}, headers=HTMX)
    assert str(page.context["board"].pointed_at) == "8C"
    press(client, puzzle.get_absolute_url(), "8C", "5C")
    assert level_and_tally(client, puzzle) == (1, 0, 1)


def test_undo_and_bad_moves_keep_the_puzzle_open(client):
    [puzzle] = shelve(1)
    for data, moves, notice in [
        ({"moves": "8C", "undo": 1}, "", "Exactly one move"),
        ({"moves": "8C", "move": "banana"}, "8C", "That is not a move."),
        ({"moves": "8C", "move": "8C"}, "8C", "on the table"),
    ]:
        page = client.post(puzzle.get_absolute_url(), data, headers=HTMX)
        assert page.context["puzzle"].moves == moves
        assert notice in text(page)
    assert level_and_tally(client, puzzle) == (1, 0, 0)


def test_a_puzzle_may_start_in_the_middle_of_a_turn(client):
    url = f"{NEXT}donsol-16-1-9D2C-ACQC10D-10H5CX22SAS7CQDJD/"
    assert "That is the move." in text(press(client, url, "10D"))


def test_a_guests_level_carries_over_to_a_new_account(client, commander):
    first, second = shelve(1, 1)
    press(client, first.get_absolute_url(), "8C", "5C")
    client.force_login(commander)
    press(client, second.get_absolute_url(), "8C", "5C")
    assert PuzzleProgress.objects.get(player=commander).level == 2


def test_a_hard_puzzle_earns_its_feat_only_at_the_first_try(owner, commander):
    missed, solved = shelve(5, 3)
    press(owner, missed.get_absolute_url(), "5C")
    for puzzle in missed, solved:
        press(owner, puzzle.get_absolute_url(), "8C", "5C")
    assert [each.feat for each in commander.feats.all()] == ["keen_eye"]
    assert downloaded(owner)["puzzles"] == {
        "step": 1,
        "tried": 2,
        "solved": 1,
    }


def test_a_puzzle_pays_nothing_and_leaves_the_game_in_progress_alone(owner, commander):
    deal(owner, "8D QS 10C X1 JH 3S")
    play(owner, "8D")
    before = owner.session[GAME_KEY], commander.gold
    press(owner, shelve(1)[0].get_absolute_url(), "8C", "5C")
    commander.refresh_from_db()
    assert (owner.session[GAME_KEY], commander.gold) == before
    assert CardGame.objects.count() == 1


def test_the_page_has_the_next_puzzle_made_and_a_full_shelf_drops_its_oldest(client, monkeypatch):
    monkeypatch.setattr(puzzles, "SHELF_SIZE", 2)
    old, current = shelve(1, 1)
    press(client, old.get_absolute_url(), "5C")
    restock = f"{current.get_absolute_url()}restock/"
    assert restock in client.get(current.get_absolute_url()).content.decode()
    assert [client.post(restock).status_code for _ in range(2)] == [204, 204]
    assert (Puzzle.objects.first(), Puzzle.objects.count()) == (current, 2)
    assert restock not in client.get(current.get_absolute_url()).content.decode()
    assert client.get(old.get_absolute_url()).status_code == 200, "a link outlives its row"


@pytest.mark.parametrize("code", ["junk", "battle-20-0-9D-8C5C-", "battle-1-0--8C5C-"])
def test_an_address_that_is_no_puzzle_is_not_found(client, code):
    assert client.get(f"{NEXT}{code}/").status_code == 404


def test_a_lost_game_offers_its_turning_point_unless_it_is_todays_deal(client):
    game = deal(client, "X1 9D 8C 5C")
    play(client, "X1 9D 5C 8C")
    game.refresh_from_db()
    url = re.search('href="(.*?)"', render_to_string("cards/puzzles/_offer.html", {"record": game}))
    assert "Solved" in text(press(client, url[1], "8C", "5C"))
    game.daily = DailyDeal.objects.create(day=today(), deck=game.deck)
    assert "href" not in render_to_string("cards/puzzles/_offer.html", {"record": game})


def printed(*arguments):
    call_command("puzzles", *arguments, stdout=(out := StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_the_command_prints_records_with_their_solutions():
    arguments = "--rules", "Scoundrel", "--count", "2", "--seed", "3", "--grade", "1"
    lines = printed(*arguments)
    assert len(lines) == 2
    assert lines == printed(*arguments)
    for line in lines:
        assert list(line) == ["rules", "deck", "moves", "solution", "grade"]
        assert (line["rules"], line["grade"]) == ("scoundrel", 1)
        game = Game.start(RULE_SETS["scoundrel"], parse_deck(line["deck"]))
        assert (
            game.play_all(parse_moves(f"{line['moves']} {line['solution']}")).status is Status.WON
        )


@pytest.mark.parametrize(
    ("argument", "message"),
    [("--count=0", "between 1 and"), ("--seed=abc", "whole number"), ("--rules=poker", "donsol")],
)
def test_the_command_names_a_bad_argument(argument, message):
    with pytest.raises(CommandError, match=message):
        printed(argument)
