import pytest

from tests.actions import text_of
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
    line = [place.key for place in response.context["shown"].line]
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
