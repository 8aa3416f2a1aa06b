import re
from importlib import import_module

import pytest
from django.apps import apps
from django.core.cache import cache

from armies.models import Commander, GameSettings
from battles.queries.rankings import Rankings
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, CommanderFactory

pytestmark = pytest.mark.postgres

URL = "/battles/rankings/"


def rate(*ratings):
    for rating in ratings:
        Commander.objects.filter(pk=CommanderFactory(armies=[{"axe": 1}]).pk).update(rating=rating)


@pytest.fixture
def rated(commander):
    Commander.objects.filter(pk=commander.pk).update(rating=900)
    rate(*(1100 - min(number, 18) for number in range(24)))


def places(context):
    return [place for place, _ in context["rows"]]


def test_rankings_share_places_across_pages_and_show_ones_own(owner, rated):
    first = owner.get(URL).context
    second = owner.get(URL, {"page": 2}).context

    assert places(first) == [*range(1, 20), 19]
    assert places(second) == [19, 19, 19, 19, 25]
    assert first["own"]["place"] == second["own"]["place"] == 25
    assert (first["page"].has_previous(), second["page"].has_next()) == (False, False)


def test_the_jump_to_ones_own_row_opens_its_page(owner, rated):
    response = owner.get(URL + "?me", follow=True)

    assert 'href="?me#me"' in response.text
    assert places(owner.get(URL + "?me&page=1").context)[0] == 1
    assert places(response.context) == [19, 19, 19, 19, 25]
    assert re.search('<tr id="me".*?</tr>', response.text, re.DOTALL)[0].count("Ivan") == 1


def test_a_profile_is_public_but_gives_away_no_report(client, army, target):
    battle = attack(army, target, "armored", sent={"axe": 75})

    response = client.get(f"/battles/commanders/{army.commander_id}/")

    assert "Rating 1016 Place 1 Rated wins : losses 1 : 0" in text_of(response)
    assert "Red host" in text_of(response)
    assert battle.token.encode() not in response.content


def test_pages_hold_every_player_once_in_their_place(client, db):
    ratings = [1010] * 3 + [1000] * 45 + [7, 7, 0, -3] * 4
    rate(*ratings)

    rows = [row for page in range(1, 5) for row in client.get(URL, {"page": page}).context["rows"]]

    assert len({row.pk for _, row in rows}) == len(rows) == len(ratings)
    assert all(place == 1 + sum(each > row.rating for each in ratings) for place, row in rows)


def test_a_place_far_down_comes_from_the_cache_and_one_near_the_top_never(monkeypatch, rated):
    monkeypatch.setattr("battles.queries.rankings._MOST_COUNTED_AFRESH", 10)
    rankings = Rankings(GameSettings.load().activity)
    cache.clear()
    assert [rankings.place_of(1099), rankings.place_of(900)] == [2, 25]

    rate(2000)

    assert [rankings.place_of(1099), rankings.place_of(900)] == [3, 25]
    cache.clear()
    assert rankings.place_of(900) == 26


def test_a_place_goes_with_the_last_army_and_comes_back_with_the_next(commander):
    def has_place():
        return commander in Rankings(GameSettings.load().activity).ranked

    ArmyFactory(commander=commander)
    *others, last = commander.armies.all()
    for army in others:
        army.delete()
    assert has_place()
    last.delete()
    assert not has_place()
    ArmyFactory(commander=commander)
    assert has_place()


def test_the_upgrade_notes_who_has_an_army(commander):
    ArmyFactory(commander=commander)
    empty = CommanderFactory(armies=[])
    Commander.objects.update(has_army=False)

    import_module("armies.migrations.0010_ranking_index").note_who_has_an_army(apps, None)

    assert list(Commander.objects.filter(has_army=False)) == [empty]


def test_the_page_around_a_player_is_the_one_that_holds_them(db):
    rate(*[1010] * 3 + [1000] * 25 + [7, 7, 0, -3] * 4)
    armyless = CommanderFactory(armies=[])
    rankings = Rankings(GameSettings.load().activity)

    for player in rankings.ranked:
        page = rankings.page_around(player)
        assert player in page
        assert rankings.with_places(page) == rankings.with_places(rankings.page(page.number))
    assert rankings.page_around(armyless).number == 1
