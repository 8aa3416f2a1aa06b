from datetime import timedelta

import pytest
from django.test import Client

from accounts.services.guests import clear_abandoned
from battleofcards.display.hints import REASONS
from battleofcards.models import CardGame
from battleofcards.refusals import WHY_NOT
from battleofcards.services import expiry
from rules.cards.coach import Reason
from rules.cards.errors import Bar
from rules.cards.solver import solve
from tests.actions import deal, play, text_of
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db


def finish(client, deck, moves=None, rules="battle"):
    record = deal(client, deck, rules)
    play(client, moves or deck)
    record.refresh_from_db()
    return record


def sign_in(client, commander):
    client.post(
        "/accounts/login/", {"username": commander.username, "password": PASSWORD, "guest": "mine"}
    )


def reviewed(client, record):
    return client.post(f"/cards/games/{record.token}/review/", follow=True)


def test_statistics_are_kept_for_each_rule_set(owner):
    for deck in ("2C", "3C", "4C", "AC KC"):
        finish(owner, deck)
    deal(owner, "2C")
    finish(owner, "5C")
    finish(owner, "9C", rules="donsol")

    battle, donsol = (
        owner.get("/cards/games/", {"rules": rules}).context["statistics"]
        for rules in ("battle", "Donsol")
    )

    assert (battle.games, battle.wins, battle.best_score) == (6, 4, 18)
    assert (battle.current_streak, battle.best_streak, len(battle.chart.lines[0].dots)) == (1, 3, 5)
    assert (donsol.games, donsol.best_score) == (1, 12)


@pytest.mark.parametrize("way", ["up", "in"])
def test_a_guests_games_become_theirs_on_signing(client, commander, way):
    finished = finish(client, "2C")
    finish(Client(), "3C")
    live = deal(client, "5D 7C 6S")
    play(client, "5D")

    if way == "in":
        sign_in(client, commander)
    else:
        client.post(
            "/accounts/signup/", {"username": "New", "password1": PASSWORD, "password2": PASSWORD}
        )
    play(client, "7C 6S")

    player = client.get("/").context["user"]
    assert list(player.card_games.all()) == [live, finished]


def test_signing_out_puts_the_game_aside_until_the_next_sign_in(owner, commander):
    deal(owner, "5D 7C 6S")
    play(owner, "5D")

    owner.post("/accounts/logout/")
    assert owner.session.game is None
    first, second = Client(), Client()
    sign_in(first, commander)
    sign_in(second, commander)

    assert (first.session.game.moves, second.session.game) == ("5D", None)


def test_a_link_replays_a_game_step_by_step_for_anyone(client):
    url = finish(Client(), "5D 7C 6S").get_absolute_url()

    boards = [client.get(url, {"step": step}).context["board"] for step in ("x", 2, 99)]

    assert [(board.game.health, str(board.pointed_at)) for board in boards] == [
        (20, "5D"),
        (18, "6S"),
        (17, "None"),
    ]


@pytest.mark.parametrize(
    ("step", "origin", "moves"),
    [(0, "shared", ""), (1, "practice", "5D"), (99, "practice", "5D 7C")],
)
def test_a_stored_deal_is_played_again_from_any_point(client, step, origin, moves):
    record = finish(Client(), "5D 7C 6S")

    client.post(f"/cards/games/{record.token}/play/", {"step": step})

    game = client.session.game
    assert (game.deck, game.origin, game.moves) == (record.deck, origin, moves)


@pytest.mark.parametrize("rules", ["battle", "scoundrel", "donsol"])
def test_a_winnable_deal_can_be_won(client, rules):
    client.post("/cards/new/", {"rules": rules, "winnable": "on"})

    game = client.session.game
    assert (game.rules, game.origin) == (rules, "winnable")
    assert solve(game.history.game, 60, stop_at_win=True).won


def test_a_review_finds_the_losing_move_and_is_stored(client, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "search": (1, 60)}
    record = finish(client, "AD AC KC", "AC KC")
    assert b"<progress" in client.get(f"/cards/games/{record.token}/review/").content

    page = text_of(reviewed(client, record))

    assert "Move 2: Forest king 13 Better: Sunblade 14" in page
    assert "Until move 2 (Forest king 13) a win existed. After it, provably none did." in page
    assert "Best score found: 20" in page
    best = client.get(record.get_absolute_url(), {"line": "best", "step": 99}).context["board"]
    assert best.game.score.total == 20
    assert text_of(reviewed(client, record)) == page, "a stored review costs no search"
    assert reviewed(client, finish(client, "2C")).status_code == 429


def test_a_review_keeps_no_win_exists_apart_from_no_win_found(client):
    record = finish(client, "AC KC")

    assert "No win exists for this deal" in text_of(reviewed(client, record))
    record.refresh_from_db()
    CardGame.objects.update(review=record.review | {"lost_for_certain": False})
    assert "found no win for this deal in its time" in text_of(reviewed(client, record))


def test_a_review_says_when_the_coach_ran_out_of_time(client, monkeypatch):
    assert "ran out of time" not in text_of(reviewed(client, finish(client, "AC KC")))
    monkeypatch.setattr("battleofcards.services.reviews.SECONDS", 0)

    assert "moves from 1 on are not judged" in text_of(reviewed(client, finish(client, "AC KC")))


def test_an_abandoned_game_is_reviewed_too(client):
    record = deal(client, "5D 7C 6S")
    deal(client, "2C")

    assert "could still be won when it was abandoned" in text_of(reviewed(client, record))


def test_every_bar_and_reason_has_words():
    assert (set(WHY_NOT), set(REASONS)) == (set(Bar), set(Reason))


def test_an_accounts_game_is_abandoned_when_its_session_expires(clock, commander, client_of):
    forgotten, kept = client_of(commander), client_of(commander)
    games = [deal(each, "5D 7C 6S") for each in (forgotten, kept)]
    clock.shift(timedelta(days=60))
    play(kept, "5D")
    clock.shift(timedelta(days=31))

    clear_abandoned()

    assert [CardGame.objects.get(pk=game.pk).status for game in games] == ["abandoned", "playing"]


def test_past_the_ceiling_guests_untouched_deals_go_first_and_then_their_oldest_games(
    client, owner, monkeypatch
):
    own, _oldest, newer = finish(owner, "2C"), finish(client, "2C"), finish(client, "3C")
    _untouched, live = deal(client, "4C"), deal(client, "5C")
    monkeypatch.setattr(expiry, "MAX_GUEST_GAMES", 2)

    clear_abandoned()

    assert set(CardGame.objects.all()) == {own, newer, live}


def test_giving_up_practice_counts_for_nothing(client):
    client.post(f"{finish(client, '5D 7C 6S').get_absolute_url()}play/", {"step": 1})

    page = text_of(client.get("/cards/new/"))

    assert "doesn't count either way" in page
    assert "lost" not in page


@pytest.mark.parametrize("url", ["/cards/lesson/?step=12", "/cards/games/?rules=donsol"])
def test_an_offer_to_play_deals_a_game_instead_of_showing_the_last_ending(client, url):
    finish(client, "2C")

    page = client.get(url).content.decode().partition("<main")[2]

    assert 'method="post" action="/cards/new/"' in page
    assert 'href="/cards/"' not in page


def test_a_review_needs_no_cookies_and_is_true_for_a_visitor(client):
    record = finish(client, "5D 7C 6S")
    visitor = Client(enforce_csrf_checks=True)

    page = text_of(reviewed(visitor, record))

    assert "This game was won" in page
    assert "You" not in page


def test_the_best_line_is_not_captioned_with_the_players_result(client):
    record = finish(client, "AD AC KC", "AC KC")
    reviewed(client, record)

    page = text_of(client.get(record.get_absolute_url(), {"line": "best"}))

    assert "Best score found: 20" in page
    assert "Lost" not in page


def test_a_mistake_is_ringed_where_the_chart_falls_even_if_a_lucky_deal_follows(client):
    record = finish(client, "AD AC KC", "AC KC")
    reviewed(client, record)
    record.refresh_from_db()
    mistakes = [{"index": 0, "better": "AD", "cost": 0.32}]
    CardGame.objects.update(review=record.review | {"chances": [0.5, 0.9, 0], "mistakes": mistakes})

    chart = reviewed(client, record).context["review"].chart

    assert chart.marks == [("50.0%", "82.0%")]
    assert [end.y for _start, end in chart.lines[0].segments] == ["82.0%", "10.0%", "100.0%"]
