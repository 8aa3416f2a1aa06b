from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from armies.models import Army, Commander, GameSettings
from battles.queries.rankings import Rankings
from battles.queries.sidelines import led_in_the_field
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, CommanderFactory

SIDELINES = GameSettings().sidelines


@pytest.fixture
def field(commander):
    commander.armies.all().delete()
    ArmyFactory(commander=commander, troops={"axe": 100})
    return {size: ArmyFactory(troops={"axe": size}) for size in (10, 79, 90, 105, 130, 500)}


def listed(client, **query):
    return client.get("/battles/", {"who": "players", **query}).context["opponents"]


def sizes(client, **query):
    return [each.troops[0].warriors for each in listed(client, **query)]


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

    assert [
        each.troops[0].warriors for each in everyone if not each.army.commander.is_computer
    ] == sizes(owner)
    assert len(everyone) == 16


def test_strength_is_relative_to_the_chosen_army(owner, commander, field):
    small = ArmyFactory(commander=commander, troops={"axe": 10})

    rows = listed(owner, army=small.pk)

    assert [(row.match, row.ratio) for row in rows[:2]] == [("fair", "1.00"), ("stronger", "7.90")]


def test_pages_hold_every_army_once(owner, field):
    for _ in range(2):
        CommanderFactory(armies=[{"axe": size} for size in range(90, 110)])

    ids = [row.army.pk for page in range(1, 6) for row in listed(owner, page=page)]

    assert len(ids) == len(set(ids)) == 46


@pytest.mark.parametrize("many", [1, 200], ids=["common names", "rare names"])
def test_search_finds_commanders_and_armies_in_any_case(monkeypatch, owner, field, many):
    monkeypatch.setattr("armies.queries._MANY_MATCHES", many)
    ArmyFactory(commander__username="Алёша", troops={"axe": 1})
    ArmyFactory(name="Полк Алеши 100%", troops={"axe": 2})

    assert sizes(owner, q=" АЛЕШ ") == [2, 1]
    assert sizes(owner, q="%") == [2]


@pytest.mark.parametrize(("typed", "expected"), [("ёша", [1]), ("а 1", [1]), ("лёша 2", [])])
def test_search_matches_any_part_of_a_name(owner, field, typed, expected):
    ArmyFactory(commander__username="Алёша 1", troops={"axe": 1})

    assert sizes(owner, q=typed) == expected


def test_search_follows_a_rename(owner, field):
    army = ArmyFactory(name="Wolves", commander__username="Olga", troops={"axe": 1})
    army.name, army.commander.username = "Bears", "Helga"
    army.save()
    army.commander.save()

    found = {name: sizes(owner, q=name) for name in ("wolves", "olga", "bears", "helga")}
    assert found == {"wolves": [], "olga": [], "bears": [1], "helga": [1]}


@pytest.mark.parametrize("typed", ["scarecrow", "пугало"])
def test_a_computer_is_found_by_either_of_its_names(owner, typed):
    response = owner.get("/battles/", {"q": typed}, headers={"accept-language": "ru"})

    assert [row.army.commander.ladder_rank for row in response.context["opponents"]] == [1]
    assert "Старое Пугало" in text_of(response)


def test_shielded_players_can_be_left_out(owner, field):
    until = timezone.now() + timedelta(hours=1)
    Commander.objects.filter(armies=field[105]).update(shielded_until=until)

    assert sizes(owner, who="unshielded", match="fair") == [90]


def test_the_ladder_has_ten_marked_computers_and_remembers_wins(owner, army):
    rows = listed(owner, who="computers", sort="weakest")
    weakest = Army.objects.get(pk=rows[0].army.pk)
    attack(army, weakest)

    assert text_of(owner.get("/battles/?who=computers")).count(" computer ") == len(rows) == 10
    rungs = owner.get("/battles/ladder/").context["rungs"]
    assert [rung.opponent.army for rung in rungs if rung.beaten] == [weakest]


@pytest.mark.parametrize(
    ("rows", "index"),
    [
        (lambda: Rankings(SIDELINES).ranked[:21], "armies_commander_ranking"),
        (Commander.objects.computers, "armies_commander_ladder"),
        (
            lambda: (
                Army.objects.in_play()
                .filter(led_in_the_field(SIDELINES), strength__lt=100)
                .order_by("-strength", "-pk")[:10]
            ),
            "armies_army_strength",
        ),
        (lambda: Army.objects.in_play().order_by("strength", "pk")[:21], "army_strength"),
    ],
)
def test_long_lists_are_read_from_their_index(db, rows, index):
    if connection.vendor == "postgresql":
        # It would rightly read tables as small as these whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")

    assert index in rows().explain()
