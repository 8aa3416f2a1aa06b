from datetime import timedelta

import pytest

from armies.models import Army, Commander, UnitType
from armies.services import armies
from armies.services.recruiting import call_militia
from armies.services.wounded import return_wounded
from heroes_lib.refusals import RefusedError
from rules.war import MAX_WARRIORS
from rules.war.grounds import Ground
from tests.actions import attack
from tests.factories import ArmyFactory


@pytest.fixture
def wait(clock):
    def wait(**time):
        clock.shift(timedelta(**time))
        return_wounded(*Commander.objects.all())

    return wait


def test_all_who_fall_in_defence_return_after_twelve_hours(wait, army, target):
    assert attack(army, target).wounded == 51

    wait(hours=11, minutes=59)
    assert target.counts() == {"archer": 50}
    wait(minutes=1)

    assert (target.counts(), target.wounded.count()) == ({"archer": 101}, 0)
    assert Commander.objects.get(pk=target.commander_id).wounded_due_at is None


def test_an_army_with_nobody_standing_keeps_its_name_ground_and_order(wait, army):
    fallen = ArmyFactory(name="Wolves", troops={"sword": 1, "axe": 1})
    armies.station(fallen.commander, fallen.pk, Ground.FIELD)

    attack(army, fallen)

    assert not Army.objects.in_play().filter(pk=fallen.pk).exists()
    with pytest.raises(RefusedError, match="Nobody is left standing"):
        attack(army, fallen)
    with pytest.raises(RefusedError, match="no army"):
        call_militia(fallen.commander)
    wait(hours=12)
    back = Army.objects.in_play().get(pk=fallen.pk)
    assert (back.name, back.ground, back.melee_order) == ("Wolves", "field", ["sword", "axe"])
    assert (back.size, back.counts()) == (2, {"sword": 1, "axe": 1})


def test_dismissing_all_who_stand_leaves_the_wounded_their_army(wait, army, target):
    attack(army, target)
    target.refresh_from_db()

    armies.dismiss(target.commander, target.pk, target.version, {"archer": 50})
    wait(hours=12)

    assert target.counts() == {"archer": 51}


def test_the_wounded_follow_a_merge_even_of_two_empty_armies(wait, army):
    first = ArmyFactory(troops={"archer": 1})
    second = ArmyFactory(commander=first.commander, troops={"axe": 1})
    attack(army, first)
    attack(army, second)

    armies.merge(first.commander, first.pk, [second.pk])
    wait(hours=12)

    assert first.commander.armies.get().counts() == {"archer": 1, "axe": 1}


def test_those_with_no_room_wait_for_it(wait, army, target):
    attack(army, target)
    target.refresh_from_db()
    unit_types = UnitType.objects.by_key()
    target.store(target.load(unit_types).plus({unit_types["axe"].unit: MAX_WARRIORS - 60}))

    wait(hours=12)
    target.refresh_from_db()
    assert (target.size, target.wounded.get().count) == (MAX_WARRIORS, 41)
    armies.dismiss(target.commander, target.pk, target.version, {"axe": 100})
    wait(hours=1)

    assert target.counts()["archer"] == 101


def test_a_visit_brings_them_back(clock, client_of, army, target):
    attack(army, target)
    clock.shift(timedelta(hours=12))

    client_of(target.commander).get("/armies/")

    assert target.counts() == {"archer": 101}
