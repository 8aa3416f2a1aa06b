import pytest

from armies.services.armies import merge, split
from battles.models import Battle
from tests.actions import everyone, hidden, text_of
from tests.factories import ArmyFactory, configure


@pytest.fixture
def station(client_of, target):
    client = client_of(target.commander)
    return lambda ground: client.post(
        f"/armies/{target.pk}/station/", {"ground": ground}, follow=True
    )


def offered(client, target):
    return [
        each.ground.rules for each in client.get(f"/battles/attack/{target.pk}/").context["choices"]
    ]


@pytest.mark.parametrize(
    ("ground", "rules"), [("field", "basic"), (" Walls", "armored"), ("forest", "tactical")]
)
def test_a_ground_fixes_the_rule_set_until_the_army_leaves_it(
    owner, station, target, ground, rules
):
    assert "Attacked only on this ground" in text_of(station(ground))
    assert offered(owner, target) == [rules]

    assert "Pick a ground" in text_of(station(""))
    assert len(offered(owner, target)) == 3


def test_an_attack_under_another_rule_set_is_refused_with_the_right_odds(
    owner, station, army, target
):
    url = f"/battles/attack/{target.pk}/"
    form = {"army": army.pk, "rules": "basic", "stamp": hidden(owner.get(url), "stamp")}
    form |= everyone(army)
    station("walls")

    refusal = owner.post(url, form)

    assert "fights only on its ground: Walls" in text_of(refusal)
    assert [each.ground.rules for each in refusal.context["choices"]] == ["armored"]
    assert not Battle.objects.exists()
    assert "Walls" in text_of(owner.get("/battles/?q=olga"))
    assert owner.post(url, form | {"rules": "armored"}).status_code == 302


def test_a_closed_ground_protects_nobody_and_takes_nobody(owner, station, target):
    station("walls")
    configure(armored_enabled=False)

    assert {"basic", "tactical"} <= set(offered(owner, target))
    assert "That ground is closed" in text_of(station("walls"))


def test_an_unknown_ground_is_named(station):
    assert "moon is not one of" in text_of(station("moon"))


def test_a_split_passes_the_ground_on_and_a_merge_keeps_the_hosts(station, target):
    station("forest")
    commander = target.commander

    part = split(commander, target.pk, target.version, {"archer": 1})
    merged = merge(commander, ArmyFactory(commander=commander).pk, [target.pk])

    assert (part.ground, merged.ground) == ("forest", "")
