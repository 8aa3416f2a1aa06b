import pytest

from armies.models import Commander
from battles import rankings
from tests.actions import attack, text_of
from tests.factories import CommanderFactory

URL = "/battles/rankings/"


def rate(*ratings):
    for rating in ratings:
        Commander.objects.filter(pk=CommanderFactory(armies=[]).pk).update(rating=rating)


@pytest.fixture
def rated(commander):
    Commander.objects.filter(pk=commander.pk).update(rating=900)
    rate(*(1100 - min(number, 18) for number in range(24)))


def places(context):
    return [place for place, _ in context["rows"]]


def test_rankings_share_places_across_pages_and_show_ones_own(owner, rated):
    first = owner.get(URL).context
    second = owner.get(URL + first["page"].next).context

    assert places(first) == [*range(1, 20), 19]
    assert places(second) == [19, 19, 19, 19, 25]
    assert first["own_place"] == second["own_place"] == 25
    assert (first["page"].previous, second["page"].next) == ("", "")


def test_pages_hold_every_player_once_forward_and_back(client, db):
    ratings = [1010] * 3 + [1000] * 45 + [7, 7, 0, -3] * 4
    rate(*ratings)
    pages = [client.get(URL).context]
    while address := pages[-1]["page"].next:
        pages.append(client.get(URL + address).context)

    rows = [row for page in pages for row in page["rows"]]
    assert len({row.pk for _, row in rows}) == len(rows) == len(ratings)
    assert all(place == 1 + sum(each > row.rating for each in ratings) for place, row in rows)
    earlier = [client.get(URL + page["page"].previous).context["rows"] for page in pages[1:]]
    assert earlier == [page["rows"] for page in pages[:-1]]


def test_the_jump_to_ones_own_row_shows_the_neighbours_above(owner, commander, rated):
    response = owner.get(URL + "?me", follow=True)

    assert response.redirect_chain[0][0].endswith("#me")
    assert places(response.context) == [19, 19, 19, 19, 19, 25]
    assert response.context["own_id"] == commander.pk


@pytest.mark.parametrize("query", ["?rating=high", "?player=3", "?rating=9999", "?rating=1e99"])
def test_a_mark_that_means_nothing_gives_the_first_page(client, rated, query):
    assert places(client.get(URL + query).context)[:2] == [1, 2]


def test_a_mark_below_everyone_leads_back(client, rated):
    context = client.get(URL + "?rating=5").context

    assert places(context) == []
    assert places(client.get(URL + context["page"].previous).context)[-1] == 25


def test_a_low_place_comes_from_the_tally(monkeypatch, rated):
    monkeypatch.setattr(rankings, "EXACT_PLACES", 5)
    rankings._tally.cache_clear()

    assert [rankings.place_of(rating) for rating in (1097, 1090, 900)] == [4, 11, 25]


def test_a_profile_is_public_but_gives_away_no_report(client, army, target):
    battle = attack(army, target)

    response = client.get(f"/battles/commanders/{army.commander_id}/")

    assert "Rating 1016 Place 1 Rated wins : losses 1 : 0" in text_of(response)
    assert "Red host" in text_of(response)
    assert battle.token.encode() not in response.content
