import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Player
from battleofcards.models import CardGame, DailyDeal, replay
from battleofcards.queries.today import daily_of
from battleofcards.services import deals
from heroes_lib.moments import end_of, today
from rules.cards.solver import solve
from tests.actions import deal, play, press, text_of
from tests.cards.test_stored_games import sign_in
from tests.factories import CommanderFactory

pytestmark = pytest.mark.django_db

DECK, WELL, BADLY = "9D 8C 7C", "9D 8C 7C", "8C 7C 9D"


@pytest.fixture
def todays(clock, db):
    return DailyDeal.objects.create(day=today(), deck=DECK)


def attempt(client, moves):
    game = client.session.game
    client.post("/cards/daily/", {"abandon": game.token if game else ""})
    if moves:
        play(client, moves)
    return CardGame.objects.get(token=client.session.game.token)


def leaders(url="/cards/daily/"):
    return [
        (game.player.username, game.score) for game in Client().get(url).context["page"].object_list
    ]


def test_the_deal_is_the_same_for_all_winnable_and_not_a_function_of_the_date(clock):
    first, second = attempt(Client(), ""), attempt(Client(), "")
    CardGame.objects.all().delete()
    DailyDeal.objects.all().delete()

    assert first.deck == second.deck != attempt(Client(), "").deck
    assert solve(replay("battle", first.deck, "").game, 60, stop_at_win=True).won


def test_only_a_players_first_attempt_counts(todays, owner, client_of):
    attempt(owner, BADLY)
    attempt(owner, WELL)
    attempt(client_of(CommanderFactory(username="Olga")), WELL)
    attempt(Client(), WELL)

    assert leaders() == [("Olga", 20), ("Ivan", 5)]
    assert owner.get("/cards/daily/").context["place"] == 2
    assert "12 h 0 min left" in text_of(owner.get("/cards/daily/"))


def test_a_look_on_another_device_is_the_first_attempt(todays, owner, commander, client_of):
    attempt(client_of(commander), "9D")
    attempt(owner, WELL)

    assert leaders() == []


def test_a_guests_attempt_counts_on_signing_in_unless_the_account_had_one(todays, commander):
    for moves in (BADLY, WELL):
        client = Client()
        attempt(client, moves)
        attempt(client, WELL)
        sign_in(client, commander)

    assert leaders() == [("Ivan", 5)]


def test_a_hinted_attempt_takes_no_place(todays, owner):
    attempt(owner, "9D")
    press(owner, "hint")
    play(owner, "8C 7C")

    assert leaders() == []
    assert "Unranked: played with a hint" in text_of(owner.get("/cards/daily/"))


def test_an_attempt_finished_once_the_deal_is_public_takes_no_place(todays, clock, owner):
    attempt(owner, "9D")
    assert "forfeits rank" in text_of(owner.get("/cards/"))
    clock.shift(timedelta(hours=12))

    table, ending = text_of(play(owner, "8C")), text_of(play(owner, "7C"))

    assert "the day ended" in table
    assert "forfeits" not in table
    assert "the day ended" in ending
    assert leaders(f"/cards/daily/{todays.day}/") == []


def test_nothing_gives_away_the_deal_until_the_day_is_over(todays, clock, owner):
    url = attempt(owner, WELL).get_absolute_url()
    visitor = Client()
    clock.shift(timedelta(hours=11, minutes=59))

    for client in (owner, visitor):
        for response in (client.get(url), client.post(f"{url}play/"), client.post(f"{url}review/")):
            assert "is a secret" in text_of(response)
            assert b"#c-" not in response.content
    assert b"8C" not in owner.get("/accounts/download/").getvalue()
    assert visitor.session.game is None

    clock.shift(timedelta(minutes=1))
    assert b"#c-8C" in visitor.get(url).content
    assert leaders(f"/cards/daily/{todays.day}/") == [("Ivan", 20)]


@pytest.mark.parametrize("day", ["2031-03-15", "2031-13-01", "20310301", "soon"])
def test_there_is_no_page_for_a_day_to_come(todays, client, day):
    assert client.get(f"/cards/daily/{day}/").status_code == 404


def test_signing_in_tomorrow_does_not_reopen_the_leaderboard(todays, clock, client, commander):
    attempt(client, WELL)
    clock.shift(timedelta(days=1))

    sign_in(client, commander)

    assert (leaders(f"/cards/daily/{todays.day}/"), commander.card_games.count()) == ([], 1)


def test_an_attempt_put_aside_outlasts_a_guest_game(todays, owner, client, commander, client_of):
    attempt(owner, "9D")
    assert "in another browser" in text_of(client_of(commander).get("/cards/daily/"))
    owner.post("/accounts/logout/")
    deal(client, "2C")
    sign_in(client, commander)

    client.post("/cards/resume/")
    assert "a game that was put aside" in text_of(play(client, "2C"))
    client.post("/cards/resume/")
    play(client, "8C 7C")

    assert leaders() == [("Ivan", 20)]


def test_scouting_as_a_guest_unranks_the_attempt_put_aside(todays, owner, commander):
    attempt(owner, "9D")
    owner.post("/accounts/logout/")
    attempt(owner, WELL)
    sign_in(owner, commander)

    play(owner, "8C 7C")

    assert leaders() == []
    assert "Play again, unranked" in text_of(owner.get("/cards/daily/"))


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
def test_a_crowd_at_midnight_waits_for_one_search():
    def ask(_number):
        with closing(connection):
            return deals.daily_deal(today()).deck

    with (
        patch.object(deals, "proven_deal", wraps=deals.proven_deal) as search,
        ThreadPoolExecutor(8) as threads,
    ):
        decks = set(threads.map(ask, range(8)))

    assert (len(decks), search.call_count) == (1, 1)


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_hint_that_would_cost_a_place_asks_first(todays, owner, headers):
    game = attempt(owner, "9D")
    form = {"game": game.token, "step": 1}

    def hint_button(page):
        return re.search(r'formaction="([^"]+)" data-key="H"', page.content.decode())[1]

    warning = owner.post(hint_button(owner.get("/cards/")), form, headers=headers)

    assert "off the leaderboard" in text_of(warning)
    assert not owner.session.game.hinted
    owner.post(hint_button(warning), form)
    assert owner.session.game.hinted


def test_a_second_attempt_has_no_place_to_lose(todays, owner):
    attempt(owner, BADLY)
    attempt(owner, "9D")

    assert owner.get("/cards/").context["hint_costs"] == ""


def test_asking_for_a_hint_after_the_session_ended_leaves_the_table(client):
    response = client.post("/cards/hint/warning/", headers={"HX-Request": "true"})

    assert response.headers.get("HX-Redirect") == "/cards/"


def test_playing_the_deal_on_another_device_unranks_the_open_attempt(
    todays, owner, commander, client_of
):
    attempt(owner, "9D")
    desktop = client_of(commander)
    assert "again before it is over unranks it" in text_of(desktop.get("/cards/daily/"))
    attempt(desktop, WELL)

    assert "no other look at the deal" in text_of(play(owner, "8C"))
    play(owner, "7C")
    assert leaders() == []


def test_giving_up_says_that_the_ranked_attempt_goes_with_it(todays, owner):
    attempt(owner, "9D")
    for page in (owner.get("/cards/new/"), owner.post("/cards/new/")):
        assert "It is your ranked attempt" in text_of(page)

    attempt_again = {"abandon": deal(owner, "2C").token}
    owner.post("/cards/daily/", attempt_again)
    assert "ranked attempt" not in text_of(owner.get("/cards/new/"))


def test_a_struck_score_leaves_the_leaderboard_and_its_player_is_told_why(todays, owner):
    attempt(owner, WELL)
    CardGame.objects.update(struck_for="Solved by a program")

    assert leaders() == []
    assert "struck this score: Solved by a program" in text_of(owner.get("/cards/daily/"))


def test_midnight_may_fall_at_any_moment_of_dealing(todays, commander, client_of):
    """The clock moves a millisecond each time that it is read."""
    midnight = end_of(todays.day)
    DailyDeal.objects.create(day=midnight.date(), deck="2C")
    owner, seen = client_of(commander), set()
    for early in range(16):
        moments = (midnight + timedelta(milliseconds=tick) for tick in count(-early))
        with patch("django.utils.timezone.now", moments.__next__):
            owner.post("/cards/daily/")
            game = CardGame.objects.get()
            ending = text_of(play(owner, game.deck))
        is_new = game.daily_id == midnight.date()
        assert ("Unranked" in ending, "Your place" in ending) == (not is_new, is_new)
        seen.add((is_new, game.first_attempt))
        game.delete()

    assert seen == {(True, True), (False, False), (False, True)}


def test_the_shared_result_is_a_grid_and_a_link_that_give_no_card_away(todays, owner):
    game = attempt(owner, BADLY)

    text = owner.get("/cards/daily/").context["shared"].text
    page = Client().get(game.challenge_url)

    assert text.splitlines() == [
        "Battle of Cards · 14 March 2031",
        "Won, score 5",
        "⬜⬜⬜⬜",
        "⬜🟥🟥🟥",
        "🟥🟥🟥🟥",
        "🟥🟥🟥🟥",
        f"http://testserver/cards/challenges/{game.challenge_token}/",
    ]
    assert text == owner.get("/cards/").context["shared"].text
    assert b"#c-" not in page.content
    assert b'og:description" content="Won, score 5.' in page.content
    assert b'og:image" content="http://testserver/static/art/cards-preview.png' in page.content


def test_the_streak_counts_days_played_in_time_and_a_past_deal_is_unranked(clock, owner):
    first = today()
    for number in range(6):
        DailyDeal.objects.create(day=first + timedelta(days=number), deck="AC KC AD")
    streaks = []
    for moves in ("AD AC KC", None, "AC KC", "AD AC KC", None):
        if moves:
            attempt(owner, moves)
        streaks.append(owner.get("/cards/daily/").context["streak"])
        clock.shift(timedelta(days=1))

    missed = f"/cards/daily/{today() - timedelta(days=1)}/"
    owner.post(missed)
    assert "a past day's deal" in text_of(play(owner, "AD AC KC"))

    page = owner.get("/cards/daily/").context
    days = [day for week in page["month"].weeks for day in week if day]
    assert (streaks, page["streak"], leaders(missed)) == ([1, 1, 1, 2, 2], 0, [])
    assert [day.result for day in days[13:19]] == ["won", "", "dead", "won", "won", ""]
    assert [day.date.day for day in days if day.is_open] == list(range(1, 20))


def test_deals_go_back_a_year_and_no_further(todays, client):
    for day in ("0001-01-01", "2030-03-13"):
        assert "Play it" not in text_of(client.post(f"/cards/daily/{day}/"))

    assert "Play it, unranked" in text_of(client.get("/cards/daily/2030-03-14/"))
    assert DailyDeal.objects.count() == 1


def test_the_spread_counts_ranked_scores_and_marks_ones_own(todays, owner, client_of):
    attempt(owner, BADLY)
    for _ in range(2):
        attempt(client_of(CommanderFactory()), WELL)
    attempt(Client(), WELL)

    page = owner.get("/cards/daily/")

    bands = [(band.label, band.players, band.is_own) for band in page.context["spread"]]
    assert [band for band in bands if band[1]] == [("16 … 20", 2, False), ("1 … 5", 1, True)]
    assert "Your place 3 of 3" in text_of(page)
    CardGame.objects.filter(score__lt=16).update(struck_for="Solved by a program")
    assert not any(band.is_own for band in owner.get("/cards/daily/").context["spread"])


def test_a_friends_link_to_todays_deal_is_a_ranked_attempt_and_keeps_the_secret(
    todays, owner, outsider
):
    url = attempt(owner, BADLY).challenge_url
    assert "your one ranked attempt" in text_of(outsider.get(url))
    assert "ranked attempt" not in text_of(Client().get(url))
    outsider.post(url)
    play(outsider, WELL)

    for page in (outsider.get(url), owner.get(url)):
        assert "The moves are shown once the day is over" in text_of(page)
        assert "Wolf" not in text_of(page)
    assert leaders() == [("Outsider", 20), ("Ivan", 5)]


@pytest.mark.parametrize(("hours", "is_ranked"), [(0, True), (24, False)])
def test_a_game_finished_after_midnight_is_shared_as_unranked(
    todays, clock, owner, commander, hours, is_ranked
):
    attempt(owner, "9D")
    assert daily_of(Player(commander)) == (False, None, 0)
    clock.shift(timedelta(hours=hours))

    ending = play(owner, "8C 7C")

    assert ("unranked" not in ending.context["shared"].text) == is_ranked
    assert daily_of(Player(commander)) == ((True, 20, 1) if is_ranked else (False, None, 0))
