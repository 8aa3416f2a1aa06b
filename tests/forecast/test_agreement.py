"""The two engines draw from one distribution, and these tests would notice if they didn't."""

import inspect
from functools import cache
from textwrap import dedent
from types import CodeType
from unittest.mock import patch

import pytest

from battles.forecast import hosts, summed, tactical, wounds
from rules.war import Army, BattleRules, Unit, field
from rules.war import summed as rules_summed
from rules.war import tactical as rules_tactical
from tests.forecast.agreement import CASES, Case, disagreements, rules_sample

honest_sample = cache(rules_sample)


@pytest.mark.parametrize("name", CASES)
def test_the_engines_agree_on_generated_armies_and_stats(name):
    assert disagreements(CASES[name], honest_sample(CASES[name])) == {}


def test_the_generated_battles_reach_the_rare_rules():
    cases = [case for case in CASES.values() if case.rules is BattleRules.TACTICAL]
    samples = [honest_sample(case) for case in cases]
    assert any(len(each.attacker.ranged) > 1 and len(each.defender.ranged) > 1 for each in cases)
    assert any(not each.attacker.ranged and not each.defender.ranged for each in cases)
    assert any(sample["draws"].any() for sample in samples)
    assert any(sample["rounds"].std() > 0.4 for sample in samples)


def test_the_engines_agree_where_blows_are_too_many_to_roll_one_by_one():
    bow, sling = Unit("bow", 0, 2, hp=2, ranged=True), Unit("sling", 1, 3, hp=3, ranged=True)
    club, pike = Unit("club", 0, 2, hp=3), Unit("pike", 1, 2, hp=3, armor=1)
    attacker, defender = Army.of({bow: 600, club: 1200}), Army.of({sling: 700, pike: 500})
    case = Case(BattleRules.TACTICAL, attacker, defender)
    with patch.object(wounds, "_shower", wraps=wounds._shower) as shower:
        assert disagreements(case, rules_sample(case)) == {}
    assert shower.called


def plant(monkeypatch, function, right, wrong):
    """Until the test ends, the function runs with one piece of its source changed."""
    source = dedent(inspect.getsource(function))
    assert source.count(right) == 1, f"{right!r} must occur once in {function.__qualname__}"
    module = compile(source.replace(right, wrong), "<planted>", "exec")
    code = next(each for each in module.co_consts if isinstance(each, CodeType))
    monkeypatch.setattr(function, "__code__", code)


def cases_for(function):
    is_summed = function.__module__.endswith("summed")
    return [case for case in CASES.values() if is_summed != (case.rules is BattleRules.TACTICAL)]


FORECAST_FAULTS = {
    "flight at exactly half": (hosts.Hosts.flees.fget, " < ", " <= "),
    "a hit point too few": (hosts.Hosts.__init__, "[unit.hp for", "[max(1, unit.hp - 1) for"),
    "an arrow too many": (tactical._volley, "[striker]))", "[striker]) + 1)"),
    "a pair too few": (hosts.Hosts.take_melee, "(warriors, row", "(warriors - 1, row"),
    "a lone spare warrior idle": (hosts.Hosts.take_melee, "> pairs)", "> pairs + 1)"),
    "a lone survivor out of the line": (hosts.Hosts.line_up, "> 0", "> 1"),
    "a lone survivor never a target": (hosts.Hosts.unopposed_targets, "> 0", "> 1"),
    "a round too many": (tactical._melee, "rounds = 0", "rounds = len(ours.alive)"),
    "a lead of 1 a draw": (tactical._judged, "lead > 0", "lead > 1"),
    "a scattered blow too weak": (wounds._roll_dice, "(damage, hp)", "(damage - 1, hp)"),
    "a roll too many": (summed._bare_rolls, "of(count,", "of(count + 1,"),
    "a survivor too many": (summed._fates, "- left[unit]", "- left[unit] - 1"),
}

RULES_FAULTS = {
    "flight at exactly half": (field.Host.flees.fget, " < ", " <= "),
    "a hit point too many": (field.Host.__init__, "[unit.hp]", "[unit.hp + 1]"),
    "death at 1 hit point": (field.Host._land, "left > 0", "left > 1"),
    "the last warrior never shot": (
        field.Host.take_scattered,
        "range(warriors)",
        "range(max(1, warriors - 1))",
    ),
    "an arrow too few": (rules_tactical._volley, "host.alive(unit)", "host.alive(unit) - 1"),
    "a pair too few": (rules_tactical._clash, "their_count)\n", "their_count) - 1\n"),
    "a lone spare warrior idle": (rules_tactical._melee, "count > pairs", "count > pairs + 1"),
    "a roll too few": (rules_summed._bare_rolls, "k=count", "k=count - 1"),
    "an armored blow too many": (rules_summed._blows_through_armor, "k=blows", "k=blows + 1"),
}


@pytest.mark.parametrize("name", FORECAST_FAULTS)
def test_an_off_by_one_in_the_forecast_is_caught(name, monkeypatch):
    function, right, wrong = FORECAST_FAULTS[name]
    plant(monkeypatch, function, right, wrong)
    assert any(disagreements(case, honest_sample(case)) for case in cases_for(function))


@pytest.mark.parametrize("name", RULES_FAULTS)
def test_an_off_by_one_in_the_rules_is_caught(name, monkeypatch):
    function, right, wrong = RULES_FAULTS[name]
    plant(monkeypatch, function, right, wrong)
    assert any(disagreements(case, rules_sample(case)) for case in cases_for(function))
