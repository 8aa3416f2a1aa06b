from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from armies.models import Army, Commander
from battles import rankings
from battles.opponents import listings
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, CommanderFactory


@pytest.fixture
def field(commander):
    commander.armies.all().delete()
    ArmyFactory(commander=commander, troops={"axe": 100})
    return {size: ArmyFactory(troops={"axe": size}) for size in (10, 79, 90, 105, 130, 500)}


def listed(client, **query):
    return client.get("/battles/", {"who": "players", **query}).context["opponents"]


def sizes(client, **query):
    return [each.ranks[0].warriors for each in listed(client, **query)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, [105, 90, 79, 130, 500, 10]),
        ({"sort": "weakest"}, [10, 79, 90, 105, 130, 500]),
        ({"sort": "strongest", "match": "weaker"}, [79, 10]),
        ({"match": "fair"}, [105, 90]),
        ({"match": "stronger"}, [130, 500]),
    ],
)
def test_fair_fights_come_first_and_filters_narrow(owner, field, query, expected):
    assert sizes(owner, **query) == expected


def test_the_unfiltered_list_has_players_and_computers_by_fairness(owner, field):
    pages = (owner.get("/battles/", {"page": page}) for page in (1, 2))
    everyone = [each for page in pages for each in page.context["opponents"]]

    assert [each.ranks[0].warriors for each in everyone if not each.is_computer] == sizes(owner)
    assert len(everyone) == 16


def test_strength_is_relative_to_the_chosen_army(owner, commander, field):
    small = ArmyFactory(commander=commander, troops={"axe": 10})

    rows = listed(owner, army=small.pk)

    assert [(row.match, row.ratio) for row in rows[:2]] == [("fair", "1.00"), ("stronger", "7.90")]


def test_pages_hold_every_army_once(owner, field):
    for _ in range(2):
        CommanderFactory(armies=[{"axe": size} for size in range(90, 110)])

    ids = [row.army_id for page in range(1, 7) for row in listed(owner, page=page)]

    assert len(ids) == len(set(ids)) == 46


@pytest.mark.parametrize("many", [1, 200], ids=["common names", "rare names"])
def test_search_finds_commanders_and_armies_in_any_case(monkeypatch, owner, field, many):
    monkeypatch.setattr("armies.models.army._MANY_MATCHES", many)
    ArmyFactory(commander__username="Алёша", troops={"axe": 1})
    ArmyFactory(name="Полк Алеши 100%", troops={"axe": 2})

    assert sizes(owner, q=" АЛЕШ ") == [2, 1]
    assert sizes(owner, q="%") == [2]


def test_shielded_players_can_be_left_out(owner, field):
    until = timezone.now() + timedelta(hours=1)
    Commander.objects.filter(armies=field[105]).update(shielded_until=until)

    assert sizes(owner, who="unshielded", match="fair") == [90]


def test_the_ladder_has_ten_marked_computers_and_remembers_wins(owner, army):
    rows = listed(owner, who="computers", sort="weakest")
    weakest = Army.objects.get(pk=rows[0].army_id)
    attack(army, weakest)

    assert text_of(owner.get("/battles/?who=computers")).count(" computer ") == len(rows) == 10
    assert owner.get("/battles/ladder/").context["beaten"] == {weakest.commander_id}


@pytest.fixture
def rated(commander):
    Commander.objects.filter(pk=commander.pk).update(rating=900)
    for number in range(24):
        player = CommanderFactory(armies=[])
        Commander.objects.filter(pk=player.pk).update(rating=1100 - min(number, 18))


def test_rankings_share_places_across_pages_and_show_ones_own(owner, rated):
    first, second = (owner.get("/battles/rankings/", {"page": page}).context for page in (1, 2))

    assert [place for place, _ in first["rows"]] == [*range(1, 20), 19]
    assert [place for place, _ in second["rows"]] == [19, 19, 19, 19, 25]
    assert first["own_place"] == 25
    assert owner.get("/battles/rankings/?me").url == "/battles/rankings/?page=2#me"


def test_a_low_place_comes_from_the_tally(monkeypatch, rated):
    monkeypatch.setattr(rankings, "EXACT_PLACES", 5)
    rankings._tally.cache_clear()

    assert [rankings.place_of(rating) for rating in (1097, 1090, 900)] == [4, 11, 25]


def test_a_profile_is_public_but_gives_away_no_report(client, army, target):
    battle = attack(army, target)

    response = client.get(f"/battles/commanders/{army.commander_id}/")

    assert "Rating 1016 Place 1 Won : lost 1 : 0" in text_of(response)
    assert "Red host" in text_of(response)
    assert battle.token.encode() not in response.content


@pytest.mark.parametrize(
    ("rows", "index"),
    [
        (lambda: rankings.standings()[:21], "armies_commander_ranking"),
        (Commander.objects.computers, "armies_commander_ladder"),
        (lambda: listings(Army.objects.in_play()).order_by("strength", "pk")[:21], "army_strength"),
    ],
)
def test_long_lists_are_read_from_their_index(db, rows, index):
    if connection.vendor == "postgresql":
        # It would rightly read tables as small as these whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")

    assert index in rows().explain()
