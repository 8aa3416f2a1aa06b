import pytest

from armies.models import MAX_ARMIES
from tests.actions import hidden, text_of
from tests.factories import ArmyFactory


@pytest.fixture
def army(commander):
    commander.armies.all().delete()
    return ArmyFactory(commander=commander, troops={"cavalry": 7, "axe": 3000, "archer": 5})


def split(client, army, **data):
    return client.post(f"/armies/{army.pk}/split/", {"stamp": army.version, **data}, follow=True)


def armies_of(commander):
    return [army.counts() for army in commander.armies.all()]


def test_a_split_moves_the_warriors_and_shows_both_armies(owner, commander, army):
    response = split(owner, army, count_axe="10", count_archer="5", name="  Левый   фланг ")

    assert armies_of(commander) == [{"cavalry": 7, "axe": 2990}, {"axe": 10, "archer": 5}]
    new = commander.armies.last()
    assert (new.name, new.size, new.melee_order) == ("Левый фланг", 15, army.melee_order)
    assert [shown.army for shown in response.context["armies"]] == [army, new]


@pytest.mark.parametrize("typed", ["1000", "1 000", "1,000", "1.000", "1\u00a0000", " +1000 "])
def test_a_thousand_is_a_thousand_however_it_is_typed(owner, commander, army, typed):
    split(owner, army, count_axe=typed, count_archer="")

    assert commander.armies.last().counts() == {"axe": 1000}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("-1", "can't be negative"),
        ("2.5", "not a fraction"),
        ("2,5", "not a fraction"),
        ("ten", "in digits"),
        ("3001", "has only 3,000"),
        ("2147483648", "The limit is 1,000,000"),
        ("9" * 5000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_count_is_named_at_its_field_and_kept(owner, commander, army, typed, cause):
    response = split(owner, army, count_axe=typed, count_cavalry="2", name="Kept")

    form = response.context["form"]
    assert cause in form.errors["count_axe"][0]
    assert cause in text_of(response)
    assert [hidden(response, name) for name in ("count_axe", "count_cavalry", "name")] == [
        typed,
        "2",
        "Kept",
    ]
    assert armies_of(commander) == [{"cavalry": 7, "axe": 3000, "archer": 5}]


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ({}, "The new army would be empty"),
        ({"count_cavalry": 7, "count_axe": 3000, "count_archer": 5}, "The old army would be empty"),
    ],
)
def test_neither_side_may_be_empty(owner, commander, army, counts, cause):
    assert cause in text_of(split(owner, army, **counts))
    assert commander.armies.count() == 1


def test_a_form_sent_twice_splits_once(owner, commander, army):
    split(owner, army, count_axe="10")
    again = split(owner, army, count_axe="10")

    assert "sent twice" in text_of(again)
    assert [army.size for army in commander.armies.all()] == [3002, 10]


def test_the_limit_of_armies_refuses_a_split_whole(owner, commander, army):
    ArmyFactory.create_batch(MAX_ARMIES - 1, commander=commander)

    assert "at most 50 armies" in text_of(split(owner, army, count_axe="1"))
    assert army.counts()["axe"] == 3000


def test_an_outsider_finds_no_such_army(outsider, commander, army):
    assert split(outsider, army, count_axe="1").status_code == 404
    assert commander.armies.count() == 1


def test_an_army_just_merged_away_is_explained(owner, army):
    type(army).objects.filter(pk=army.pk).delete()

    assert "was merged into another" in text_of(split(owner, army, count_axe="1"))


@pytest.mark.parametrize(
    ("press", "step", "filled"),
    [
        ("fill.half", "one", {"cavalry": 3, "axe": 1500, "archer": 2}),
        ("fill.none", "one", {}),
        ("more.count_cavalry", "half", {"cavalry": 4, "axe": 4}),
        ("more.count_archer", "ten", {"archer": 5, "axe": 4}),
        ("fewer.count_axe", "one", {"axe": 3}),
        ("fewer.count_axe", "all", {}),
        ("more.count_dragon", "one", {"axe": 4}),
    ],
)
def test_without_scripts_a_press_redraws_both_armies_at_an_address_of_their_own(
    owner, commander, army, press, step, filled
):
    page = split(owner, army, count_axe="4", press=press, step=step, name="Kept")

    form = owner.get(page.redirect_chain[-1][0]).context["form"]
    assert {key: count for key, count in form.counts.items() if count} == filled
    assert form.rest_tally.size == army.size - sum(filled.values())
    assert (form.step, form["name"].value(), commander.armies.count()) == (step, "Kept", 1)
