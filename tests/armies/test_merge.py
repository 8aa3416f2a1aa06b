import pytest

from tests.actions import hidden, text_of
from tests.factories import ArmyFactory, CommanderFactory


@pytest.fixture
def armies(commander):
    commander.armies.all().delete()
    troops = ({"sword": 1, "axe": 2}, {"axe": 3, "cavalry": 4}, {"spear": 5})
    return [ArmyFactory(commander=commander, name="Same name", troops=each) for each in troops]


def merge(client, into, *joining):
    data = {"into": into.pk, "armies": [army.pk for army in joining]}
    return client.post("/armies/merge/", data, follow=True)


def test_three_armies_become_the_one_merged_into(owner, commander, armies):
    response = merge(owner, *armies)

    assert commander.armies.get() == armies[0]
    assert armies[0].counts() == {"sword": 1, "axe": 5, "cavalry": 4, "spear": 5}
    line = [card.unit_type.key for card in response.context["armies"][0].cards]
    assert line == ["sword", "axe", "spear", "cavalry"]


def test_ticking_the_army_merged_into_does_not_double_it(owner, armies):
    merge(owner, armies[0], armies[0], armies[1], armies[1])

    assert armies[0].counts() == {"sword": 1, "axe": 5, "cavalry": 4}


@pytest.mark.parametrize("ticked", [0, 1])
def test_one_army_cannot_merge_alone(owner, armies, ticked):
    response = merge(owner, armies[0], *armies[:ticked])

    assert "at least one other army" in response.context["form"].errors["armies"][0]


def test_a_form_sent_twice_merges_once(owner, armies):
    merge(owner, armies[0], armies[1])

    assert "no longer there" in text_of(merge(owner, armies[0], armies[1]))
    assert sum(armies[0].counts().values()) == 10


def test_a_merge_past_the_limit_changes_nothing(owner, commander, armies):
    great = ArmyFactory(commander=commander, troops={"axe": 999_998})

    response = merge(owner, great, armies[0])

    assert "this would make 1,000,001" in response.context["form"].errors["armies"][0]
    assert [army.size for army in commander.armies.all()] == [3, 7, 5, 999_998]


def test_another_commanders_army_can_neither_join_nor_be_joined(owner, commander, armies):
    theirs = CommanderFactory(armies=[{"axe": 9}]).armies.get()

    assert merge(owner, armies[0], theirs).status_code == 404
    assert merge(owner, theirs, armies[0]).status_code == 404
    assert (theirs.counts(), commander.armies.count()) == ({"axe": 9}, 3)


def move(client, first, second, **in_second):
    """Returns a function that sends the form, as it is drawn now."""
    page = client.get(address := f"/armies/{first.pk}/move/{second.pk}/")
    data = {name: hidden(page, name) for name in ("stamp", "other_stamp")}
    data |= {f"count_{key}": count for key, count in in_second.items()}
    return lambda: client.post(address, data, follow=True)


def test_warriors_move_both_ways_between_two_armies_and_only_once(owner, armies):
    send = move(owner, *armies[:2], sword=1, axe=1, cavalry=3)
    send()

    assert "Things have changed" in text_of(send())
    assert [army.counts() for army in armies[:2]] == [
        {"axe": 4, "cavalry": 1},
        {"sword": 1, "axe": 1, "cavalry": 3},
    ]


@pytest.mark.parametrize(
    ("in_second", "left"), [({}, 0), ({"sword": 1, "axe": 5, "cavalry": 4}, 1)]
)
def test_moving_everyone_is_a_merge(owner, commander, armies, in_second, left):
    move(owner, *armies[:2], **in_second)()

    assert list(commander.armies.all()) == [armies[left], armies[2]]
    assert armies[left].counts() == {"sword": 1, "axe": 5, "cavalry": 4}


def test_nobody_moves_who_is_in_neither_army(owner, armies):
    assert "Axeman: The army has only 5." in text_of(move(owner, *armies[:2], axe=6)())
    assert armies[1].counts() == {"axe": 3, "cavalry": 4}


def test_a_move_is_refused_when_the_other_army_has_changed(owner, armies):
    send = move(owner, *armies[:2], axe=1)
    merge(owner, armies[1], armies[2])

    assert "Things have changed" in text_of(send())
    assert armies[1].counts() == {"axe": 3, "cavalry": 4, "spear": 5}


@pytest.mark.parametrize(
    "address", ["/armies/{}/move/{}/?press=fill.none", "/armies/merge/?into={}"]
)
def test_a_merge_says_beforehand_which_ground_is_given_up(owner, armies, address):
    address = address.format(armies[0].pk, armies[1].pk)
    owner.post(f"/armies/{armies[1].pk}/station/", {"ground": "forest"})

    assert "ives up its ground: Forest" in text_of(owner.get(address))
    owner.post(f"/armies/{armies[0].pk}/station/", {"ground": "forest"})
    assert "ives up its ground" not in text_of(owner.get(address))
