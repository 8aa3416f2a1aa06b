"""The two engines draw from one distribution, and these tests would notice if they didn't."""

from functools import cache
from unittest.mock import patch

import pytest

from battles.forecast import headcounts, warriors
from rules.war import Army, BattleRules, Unit
from tests.forecast.agreement import CASES, Case, disagreements, rules_sample
from tests.forecast.faults import FORECAST_FAULTS, RULES_FAULTS

honest_sample = cache(rules_sample)


@pytest.mark.parametrize("name", CASES)
def test_the_engines_agree_on_generated_armies_and_stats(name, monkeypatch):
    assert disagreements(CASES[name], honest_sample(CASES[name])) == {}
    monkeypatch.setattr(warriors, "LONGEST", 0)
    assert disagreements(CASES[name], honest_sample(CASES[name])) == {}, "as headcounts"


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
    with patch.object(headcounts, "_shower", wraps=headcounts._shower) as shower:
        assert disagreements(case, rules_sample(case)) == {}
    assert shower.called


def cases_of(rules):
    return [case for case in CASES.values() if case.rules is rules]


@pytest.mark.parametrize("name", FORECAST_FAULTS)
@pytest.mark.full
def test_an_off_by_one_in_the_forecast_is_caught(name):
    rules, fault = FORECAST_FAULTS[name]
    with fault:
        assert any(disagreements(case, honest_sample(case)) for case in cases_of(rules))


@pytest.mark.parametrize("name", RULES_FAULTS)
@pytest.mark.full
def test_an_off_by_one_in_the_rules_is_caught(name):
    rules, fault = RULES_FAULTS[name]
    with fault:
        assert any(disagreements(case, rules_sample(case)) for case in cases_of(rules))
