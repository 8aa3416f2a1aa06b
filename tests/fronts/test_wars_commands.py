"""`plan_war` and `simulate_war`."""

import json
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from fronts.forecast.lords import mix_of
from fronts.management.commands import plan_war

pytestmark = pytest.mark.django_db
SPREAD = '{"basic": "axe=1", "armored": "axe=1", "tactical": "axe=98"}'


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue().splitlines()


def simulate(first, second, *more):
    [line] = run("simulate_war", "--first", first, "--second", second, *more)
    return json.loads(line)


def test_the_plans_vary_follow_the_seed_and_can_be_simulated():
    with patch.object(plan_war, "mix_of", lambda lord, army: mix_of(lord, army, 0)):
        plans = run("plan_war", "--host", "archer=9,axe=8", "--count", "20", "--seed", "1")
        loosely = run("plan_war", "--host", " Топор: 8; ARCHER = 9", "--count", "20", "--seed", "1")

    assert plans == loosely
    assert len(plans) == 20
    assert len(set(plans)) > 5
    assert list(json.loads(plans[0])) == ["basic", "armored", "tactical"]
    assert sum(simulate(plans[0], plans[1], "--runs", "2,001").values()) == pytest.approx(1)


def test_the_shares_are_of_wars_won():
    two_fronts = '\ufeff{"Basic": "Axeman: 50", "ARMORED ": "axe=50,", "tactical": null}'
    assert simulate(two_fronts, SPREAD) == {"first": 1, "second": 0, "draws": 0}
    assert simulate('{"basic": "axe=3"}', '{"armored": "axe=3"}')["draws"] == 1


def test_the_melee_order_is_as_written():
    enemy = '{"tactical": "cavalry=20,sword=20,spear=20"}'
    orders = ("spear=20,sword=20,cavalry=20", "spear=20,cavalry=20,sword=20")
    even, better = (simulate(json.dumps({"tactical": each}), enemy)["first"] for each in orders)
    assert even == pytest.approx(0.5, abs=0.1)
    assert better > 0.9


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        ("axe=100", "one JSON object"),
        ('["axe=100"]', "one JSON object"),
        ("[" * 50_000, "one JSON object"),
        (" " * 100_001, "100,000 characters"),
        ('{"left": "axe=100"}', "no front 'left'"),
        ('{"basic": "axe=50", "basic": "axe=50"}', "basic is named twice"),
        ('{"basic": {"axe": 100}}', "basic: write the army as text"),
        ('{"basic": "mage=100"}', "basic: there is no unit type 'mage'"),
        ('{"basic": "axe=-1"}', "can't be negative"),
        ('{"basic": ""}', "at least one warrior"),
        ('{"basic": "axe=99"}', "axe: 99 in --first, 100 in --second"),
        ('{"basic": "axe=1000000", "armored": "axe=1"}', "at most 1,000,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_plan_is_refused_with_its_cause(plan, complaint):
    with pytest.raises(CommandError, match=complaint):
        simulate(plan, SPREAD)
