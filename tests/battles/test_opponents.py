import pytest
from django.db import connection

from armies.models import Army, Commander, GameSettings
from battles.queries.inactive import active
from battles.queries.opponents import find_opponents, heir_of
from battles.queries.rankings import Rankings
from tests.actions import attack
from tests.factories import ArmyFactory, CommanderFactory

ACTIVITY = GameSettings().activity


@pytest.fixture
def field(commander):
    commander.armies.all().delete()
    ArmyFactory(commander=commander, troops={"axe": 100})
    return {size: ArmyFactory(troops={"axe": size}) for size in (10, 79, 90, 105, 130, 500)}


def listed(commander, q="", own=None):
    return find_opponents(commander, own or commander.armies.first(), q, GameSettings.load())


def sizes(commander, **query):
    return [each.size for each in listed(commander, **query)[0:20]]


def test_a_site_with_only_an_unused_admin_says_that_it_is_quiet(owner, admin):
    assert "All is quiet" in owner.get("/battles/").text
    assert "Vanguard" in owner.get("/battles/", {"q": "boss"}).text

    CommanderFactory()

    assert "All is quiet" not in owner.get("/battles/").text


def test_players_armies_come_nearest_in_size_first(commander, field):
    small = ArmyFactory(commander=commander, troops={"axe": 10})

    assert sizes(commander) == [105, 90, 79, 130, 500, 10]
    assert sizes(commander, own=small) == [10, 79, 90, 105, 130, 500]


def test_an_army_with_nobody_standing_is_left_out_and_revenge_takes_another(commander, field):
    fallen = ArmyFactory(commander=field[10].commander, troops={"axe": 1})
    attack(field[500], fallen)

    assert sizes(commander) == [105, 90, 79, 130, 500, 10]
    assert heir_of(fallen.commander_id, fallen.pk) == field[10]


def test_pages_hold_every_army_once(commander, field):
    for _ in range(2):
        CommanderFactory(armies=[{"axe": size} for size in range(90, 110)])
    rows = listed(commander)

    ids = [army.pk for start in range(0, 50, 10) for army in rows[start : start + 10]]

    assert len(ids) == len(set(ids)) == rows.count() == 46


@pytest.mark.parametrize("many", [1, 200], ids=["common names", "rare names"])
def test_search_finds_commanders_and_armies_in_any_case(monkeypatch, commander, field, many):
    monkeypatch.setattr("armies.queries._MANY_MATCHES", many)
    ArmyFactory(commander__username="Алёша", troops={"axe": 1})
    ArmyFactory(name="Полк Алеши 100%", troops={"axe": 2})

    assert sizes(commander, q=" АЛЕШ ") == [2, 1]
    assert sizes(commander, q="%") == [2]


@pytest.mark.parametrize(("typed", "expected"), [("ёша", [1]), ("а 1", [1]), ("лёша 2", [])])
def test_search_matches_any_part_of_a_name(commander, field, typed, expected):
    ArmyFactory(commander__username="Алёша 1", troops={"axe": 1})

    assert sizes(commander, q=typed) == expected


def test_a_whole_name_finds_that_commander_alone(commander):
    ArmyFactory(commander__username="Ann", troops={"axe": 1})
    ArmyFactory(commander__username="Anna", troops={"axe": 2})

    assert (sizes(commander, q="ANN"), sizes(commander, q="an")) == ([1], [2, 1])


def test_search_follows_a_rename(commander, field):
    army = ArmyFactory(name="Wolves", commander__username="Olga", troops={"axe": 1})
    army.name, army.commander.username = "Bears", "Helga"
    army.save()
    army.commander.save()

    found = {name: sizes(commander, q=name) for name in ("wolves", "olga", "bears", "helga")}
    assert found == {"wolves": [], "olga": [], "bears": [1], "helga": [1]}


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("rows", "index"),
    [
        (lambda: Rankings(ACTIVITY).ranked[:21], "armies_commander_ranking"),
        (Commander.objects.computers, "armies_commander_ladder"),
        (
            lambda: (
                Army.objects.in_play()
                .filter(active(ACTIVITY, "commander__"), size__lt=100)
                .order_by("-size", "-pk")[:10]
            ),
            "armies_army_size",
        ),
        (lambda: Army.objects.in_play().order_by("size", "pk")[:21], "army_size"),
    ],
)
def test_long_lists_are_read_from_their_index(db, rows, index):
    if connection.vendor == "postgresql":
        # It would rightly read tables as small as these whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")

    assert index in rows().explain()
