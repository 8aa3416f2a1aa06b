import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Player
from armies.models import GameSettings, UnitType
from heroes_lib.refusals import RefusedError
from march.models import Run
from march.services import playing, starting
from rules.march import Band, Move
from tests.march.marching import finish, form_of, fresh, make_harmless, next_move, set_out

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def run(client, monkeypatch):
    """A guest's first, whose first card is a band."""
    monkeypatch.setattr(starting, "new_token", lambda: "secret-dice-2")
    run = set_out(client)
    assert isinstance(run.history.march.table[0], Band)
    return run


def test_a_visitor_gets_a_form_and_then_a_table_that_teaches(client):
    assert 'action="/march/new/"' in client.get("/march/").text

    page = client.post("/march/new/", follow=True).text

    assert re.findall(r'name="send" value="(\w+)"', page) == [*UnitType.objects.by_key()]
    assert page.count('name="move"') == 5
    assert "Tap a company or two" in page


def test_a_first_run_opens_with_two_bands_and_two_red_cards(db):
    for _ in range(5):
        table = set_out(Client()).history.march.table
        assert sum(isinstance(card, Band) for card in table) == 2


def test_only_the_first_run_teaches(client, run):
    finish(client, run, won=False)

    assert "Tap a company" not in client.post("/march/new/", follow=True).text


def test_a_band_carries_the_odds_of_every_choice_and_nothing_tells_the_dice(client, run):
    page = client.get("/march/").text
    rows = json.loads(unescape(re.search(r'data-odds="([^"]+)"', page)[1]))

    assert len(rows) == 32
    assert rows[0][:2] == [0, run.history.march.table[0].value]
    assert rows[-1][0] > 80
    assert run.setup.road.seed not in page


def test_without_scripts_a_button_shows_the_odds_of_the_ticked(client, run):
    asked = client.post("/march/", {"run": run.token, "step": 0, "send": ["axe", "spear"]})
    page = client.get(asked.url).text
    rows = json.loads(unescape(re.search(r'data-odds="([^"]+)"', page)[1]))

    assert re.search(r"data-chance>(\d+)", page)[1] == str(rows[0b00110][0])
    assert len(re.findall(r'name="send"[^>]* checked', page)) == 2
    assert fresh(run).steps == []


def test_a_move_sent_twice_fights_once_and_is_not_an_error(client, run):
    form = form_of(run, next_move(run))
    pages = [client.post("/march/", form, headers=HTMX).text for _ in range(2)]

    assert len(fresh(run).steps) == 1
    assert not any("data-halt" in page for page in pages)


def test_a_second_tab_cannot_fight_the_same_band_with_others(client, run):
    form = form_of(run, next_move(run))
    client.post("/march/", form)
    fought = fresh(run).steps

    assert "had moved on" in client.post("/march/", form | {"send": "axe"}, headers=HTMX).text
    assert fresh(run).steps == fought


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"move": "B99"}, "not on the table"),
        ({"send": "dragon"}, "fight now"),
        ({"step": "x"}, "not a move"),
        ({"move": "\0"}, "not a move"),
    ],
)
def test_a_bad_move_is_explained(client, run, change, words):
    assert words in client.post("/march/", form_of(run, next_move(run)) | change, follow=True).text
    assert fresh(run).steps == []


def test_nobody_else_can_play_see_or_end_a_run(client, run, outsider):
    client.post("/march/", form_of(run, next_move(run)))
    run, url = fresh(run), run.get_absolute_url()
    outsider.post("/march/", form_of(run, next_move(run)), headers=HTMX)
    answers = [outsider.get(url), outsider.get(f"{url}fights/1/")]
    answers += [outsider.post(f"{url}give-up/"), outsider.post(f"{url}again/")]

    assert [answer.status_code for answer in answers] == [404] * 4
    assert (len(fresh(run).steps), fresh(run).finished_at) == (1, None)


def test_setting_out_twice_keeps_the_run(client, run):
    assert set_out(client) == run
    assert Run.objects.count() == 1


def test_a_run_keeps_its_stats_and_names(client, run):
    UnitType.objects.update(max_damage=50, name_en="Changed")

    assert fresh(run).setup.road == run.setup.road
    assert "Changed" not in client.get("/march/").text


def test_a_run_is_taken_up_on_another_device(owner, commander, client_of):
    run = set_out(owner)
    owner.post("/march/", form_of(run, next_move(run)))

    assert 'name="step" value="1"' in client_of(commander).get("/march/").text


def test_every_fight_can_be_watched(client, run):
    run = make_harmless(run)
    client.post("/march/", form_of(run, next_move(run)))
    url = f"{run.get_absolute_url()}fights"

    assert "<battle-playback" in client.get(f"{url}/1/").text
    assert [client.get(f"{url}/{number}/").status_code for number in (0, 2)] == [404, 404]


def test_a_fight_whose_dice_have_changed_keeps_its_outcome(client, run):
    Run.objects.update(steps=[[str(next_move(run)), 1, 99, 3, [0] * 5]])
    page = client.get(f"{run.get_absolute_url()}fights/1/").text

    assert "Lost 1 : 99, −3 health" in page
    assert "<battle-playback" not in page


def test_the_ending_shows_the_road_and_the_planners_turn_and_starts_again(client, run):
    page = client.get(finish(client, run, won=False).get_absolute_url()).text

    for words in ["You fell", "The road taken", "The turn that cost most", "The planner"]:
        assert words in page
    assert 'name="level" value="1"' in page


def test_giving_up_ends_the_run_as_a_loss(client, run):
    assert "You turned back" in client.post(f"{run.get_absolute_url()}give-up/", follow=True).text
    assert "had moved on" in client.post("/march/", form_of(run, Move("skip")), follow=True).text
    assert not fresh(run).won


def test_switched_off_it_keeps_runs_for_later(client, run):
    GameSettings.objects.update(march_enabled=False)
    client.post("/march/", form_of(run, next_move(run)))

    assert all("switched off" in client.get(url).text for url in ["/march/", "/march/daily/"])
    assert fresh(run).steps == []
    GameSettings.objects.update(march_enabled=True)
    assert run.token in client.get("/march/").text


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_of_moves_made_at_once_one_is_played(commander):
    player = Player(commander)
    run = starting.start_own(player)
    moves = [Move(card.code) for card in run.history.march.table]

    def is_played(move):
        try:
            return bool(playing.play(player, run.token, 0, move))
        except RefusedError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(is_played, moves)) == 1
    assert len(fresh(run).steps) == 1


def test_a_run_stored_in_format_1_replays_to_the_same_end():
    stored = json.loads((Path(__file__).parent / "format_1.json").read_text())
    march = Run(stored_setup=stored["setup"], steps=stored["steps"]).history.march

    assert (march.status, march.health, march.score) == ("won", 5, 152)
