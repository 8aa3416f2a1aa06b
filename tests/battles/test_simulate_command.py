import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.factories import UnitTypeFactory

pytestmark = pytest.mark.django_db


def run(attacker, defender, *flags, rules="tactical"):
    out = StringIO()
    arguments = [
        "--rules",
        rules,
        f"--attacker={attacker}",
        f"--defender={defender}",
        "--seed",
        "1",
    ]
    call_command("simulate", *arguments, *flags, stdout=out)
    return out.getvalue()


def result(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options)) | {"seconds": None}


@pytest.mark.parametrize("engine", ["rules", "forecast"])
def test_both_engines_give_the_worked_example(engine):
    data = result("axe=14", "archer=20", "--runs", "3,000", "--engine", engine)

    assert data == {
        "runs": 3000,
        "draws": pytest.approx(0.025, abs=0.015),
        "rounds": pytest.approx(1.66, abs=0.04),
        "seconds": None,
        "attacker": {
            "wins": pytest.approx(0.068, abs=0.02),
            "fled": pytest.approx(0.336, abs=0.03),
            "survivors": {"axe": pytest.approx(7.12, abs=0.15)},
        },
        "defender": {
            "wins": pytest.approx(0.907, abs=0.02),
            "fled": pytest.approx(0.006, abs=0.005),
            "survivors": {"archer": pytest.approx(14.73, abs=0.3)},
        },
    }


@pytest.mark.parametrize(
    "typed",
    ["SWORD = 1 000; Axe: 5", "sword=1,000,axe=5,", "sword=1.000 axe=5", "Меч и щит=1000, топор=5"],
)
def test_an_army_reads_the_same_however_it_is_typed(typed):
    clean = result("sword=1000,axe=5", "spear=900", "--runs", "3")

    assert result(typed, "spear=900", "--runs", "3", rules="Tactical") == clean


def test_the_melee_order_is_as_written():
    def cavalry_left(attacker):
        return result(attacker, "cavalry=20,sword=20", "--runs", "50")["defender"]["survivors"][
            "cavalry"
        ]

    assert cavalry_left("spear=20,sword=20") < cavalry_left("sword=20,spear=20") == 20


def test_the_table_for_people_uses_the_databases_types():
    UnitTypeFactory(key="mage2", min_damage=90, max_damage=90)

    lines = [" ".join(line.split()) for line in run("mage2=1", "axe=9", rules="basic").splitlines()]

    assert {"Wins 100.0% 0.0%", "Survivors: mage2 1.00 -", "Survivors: axe - 4.00"} <= set(lines)


@pytest.mark.parametrize(
    ("attacker", "flags", "cause"),
    [
        ("dragon=1", [], "no unit type 'dragon'"),
        ("axe", [], "KEY=COUNT"),
        ("axe=-1", [], "negative"),
        ("axe=1.5", [], "fraction"),
        ("axe=0", [], "at least one warrior"),
        ("", [], "at least one warrior"),
        ("axe=1,AXE=2", [], "named twice"),
        ("axe=600000,spear=600000", [], "at most 1,000,000"),
        ("axe=1", ["--runs", "0"], "--runs"),
        ("axe=1", ["--runs", "99999999999"], "The limit is"),
    ],
)
def test_bad_input_names_its_cause(attacker, flags, cause):
    with pytest.raises(CommandError, match=cause):
        run(attacker, "axe=1", *flags)
