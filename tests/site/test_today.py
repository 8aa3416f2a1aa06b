import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armies.models import GameSettings
from battleofcards.models import DailyDeal
from heroes_lib.moments import today
from tests.actions import attack, deal, play, text_of
from tests.circles.friends import BEST, DECK, THIRD, Friend
from tests.factories import ArmyFactory
from tests.fronts.warring import enter, open_war, seal
from tests.march.marching import finish, set_out

pytestmark = pytest.mark.django_db


def waiting(client):
    return [(each.title, each.url) for each in client.get("/").context["things_waiting"]]


def dailies(client):
    return [
        (each.is_done, each.caption, each.streak, each.friends)
        for each in client.get("/").context["dailies"]
    ]


def title(client, url):
    return re.search("<title>(.*)</title>", client.get(url).text)[1]


def play_the_daily(client, moves=BEST):
    DailyDeal.objects.get_or_create(day=today(), defaults={"deck": DECK})
    client.post("/cards/daily/")
    play(client, moves)


def test_a_first_visit_stores_nothing_and_each_game_is_one_tap_away(client):
    page = client.get("/")
    forms = re.findall(r'action="([^"]+)">\s*<input[^>]+>\s*<button[^>]+class="game"', page.text)

    assert "sessionid" not in page.cookies
    assert "Play with friends" in text_of(page)
    tables = [Client().post(url, {"opponent": "even"}, follow=True).text for url in forms]
    assert [re.search('name="(move|order)"', each)[1] for each in tables] == [
        "move",
        "move",
        "order",
    ]


def test_games_that_are_switched_off_are_not_offered(client, owner):
    GameSettings.objects.update_or_create(
        pk=1, defaults={"march_enabled": False, "wars_enabled": False}
    )

    assert [each.get("/").text.count('class="game"') for each in (client, owner)] == [1, 1]


def test_everything_that_waits_is_listed_and_counted_until_it_is_opened(commander, owner, outsider):
    challenge = deal(owner, DECK)
    play(owner, DECK)
    challenge.refresh_from_db()
    outsider.post(challenge.challenge_url)
    play(outsider, DECK)
    seal(owner, war := open_war(owner, "friend"))
    seal(outsider, war)
    raid = attack(ArmyFactory(commander__username="Olga"), commander.armies.first())
    organiser = Friend.opening("Anna")
    Friend.joining(organiser.circle, "Ivan", commander)
    organiser.pick("march:1")
    news = [
        ("Outsider has answered you", challenge.challenge_url),
        ("Outsider has answered you", war.get_absolute_url()),
        ("Olga attacked you", raid.get_absolute_url()),
    ]

    assert waiting(owner) == [("Your turn: The March", organiser.circle.get_absolute_url()), *news]
    assert title(owner, "/armies/").startswith("(4) ")
    assert "Waiting for you: 4" in text_of(owner.get("/armies/"))
    for _title, url in news:
        owner.get(url)
    assert title(owner, "/").startswith("(1) ")


def test_a_game_in_progress_waits_on_every_device_but_not_at_its_own_table(commander, client_of):
    phone, laptop = client_of(commander), client_of(commander)
    game, run = deal(phone, DECK), set_out(phone)
    march = ("Continue your march", run.get_absolute_url())

    assert waiting(phone) == [("Continue your game", "/cards/"), march]
    assert waiting(laptop) == [("Continue your game", "/cards/resume/"), march]
    assert f'name="game" value="{game.token}"' in laptop.get("/").text
    assert 'action="/cards/daily/"' not in laptop.get("/").text
    assert [title(phone, url)[:3] for url in ("/", "/cards/", "/march/")] == ["(2)", "(1)", "(1)"]


def test_the_dailies_show_what_is_done_and_the_streak(clock, owner):
    play_the_daily(owner)
    clock.shift(timedelta(days=1))
    assert dailies(owner) == [(False, "Play", 1, ""), *[(False, "Play", 0, "")] * 2]

    play_the_daily(owner)
    run = finish(owner, set_out(owner, "/march/daily/start/"), won=True)
    enter(owner)

    assert dailies(owner) == [
        (True, "17", 2, ""),
        (True, str(run.score), 1, ""),
        (True, "Sealed", 1, ""),
    ]


def test_a_circles_best_score_is_shown_once_the_player_has_their_own(clock, commander, outsider):
    anna = Friend.opening("Anna")
    boris, ivan = (
        Friend.joining(anna.circle, "Boris"),
        Friend.joining(anna.circle, "Vanya", commander),
    )
    for friend, moves in (boris, THIRD), (ivan, BEST), (outsider, BEST):
        play_the_daily(friend, moves)
    finish(boris, set_out(boris, "/march/daily/start/"), won=False)
    enter(ivan)
    enter(outsider)

    assert [each[3] for each in dailies(anna)] == [
        "2 friends have played",
        *["1 friend has played"] * 2,
    ]
    play_the_daily(anna, THIRD)
    assert dailies(anna)[0][3] == "Vanya: 17"


@pytest.mark.postgres
def test_a_part_of_a_page_does_not_pay_for_the_headers_count(owner):
    game = deal(owner, DECK)
    form = {"game": game.token, "step": 0, "move": "5D"}

    with CaptureQueriesContext(connection) as queries:
        owner.post("/cards/", form, headers={"HX-Request": "true"})

    assert [each for each in queries if "circles_" in each["sql"]] == []
