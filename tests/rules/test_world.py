"""The rules around a battle: the infirmary, grounds, stakes, the sidelines and revenge."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from rules.war import MAX_WARRIORS, Army, BattleRules, Unit
from rules.war.advice import Outlook
from rules.war.grounds import Ground, Stationing
from rules.war.infirmary import Infirmary, roused
from rules.war.revenge import Remedy, Revenge
from rules.war.scales import Scale
from rules.war.sidelines import Aside, Sidelines
from rules.war.stakes import Stakes

NOW, HOUR = datetime(2031, 3, 14, 12, tzinfo=UTC), timedelta(hours=1)
STAKES = Stakes(True, Scale(10, 50), sure_win_percent=25, underdog_percent=75, memory=HOUR)
AXE, MAGE = Unit("axe", 2, 2, hp=3), Unit("mage", 5, 5, hp=3)
BASIC, ARMORED, TACTICAL = BattleRules


def test_the_wounded_return_in_three_waves():
    waves = Infirmary(90, 12 * HOUR).admit({AXE: 51, MAGE: 1}, NOW)

    assert waves == [
        (NOW + 4 * HOUR, {AXE: 16, MAGE: 1}),
        (NOW + 8 * HOUR, {AXE: 15}),
        (NOW + 12 * HOUR, {AXE: 15}),
    ]


@pytest.mark.parametrize("percent", [0, 1, 50, 90, 100])
def test_every_fallen_warrior_is_dead_or_wounded(percent):
    infirmary = Infirmary(percent, HOUR)
    for count in range(40):
        wounded = sum((wave.warriors for wave in infirmary.admit({AXE: count}, NOW)), Counter())

        assert wounded[AXE] + infirmary.dead({AXE: count})[AXE] == count
        assert count * percent <= 100 * wounded[AXE] < count * percent + 100


def test_a_militia_takes_no_more_wounded_than_it_holds():
    assert (roused([15, 15, 15], 20), roused([3], 20)) == ([15, 5, 0], [3])


def test_a_ground_fixes_the_rule_set_while_both_are_open():
    stationing = Stationing(True, [BASIC, TACTICAL])

    assert stationing.grounds == [Ground.FIELD, Ground.FOREST]
    assert stationing.rules_against("forest") == [TACTICAL]
    assert stationing.rules_against("walls") == stationing.rules_against("") == [BASIC, TACTICAL]
    assert Stationing(False, [BASIC, TACTICAL]).rules_against("forest") == [BASIC, TACTICAL]


@pytest.mark.parametrize(
    ("armies", "chance", "earlier_wins", "percent"),
    [
        pytest.param((900, 900), 0.5, 0, 100, id="an even fight"),
        pytest.param((500, 9000), 0.01, 0, 100, id="an upset"),
        pytest.param((900, 9), 1, 0, 0, id="one archer"),
        pytest.param((9, 9), 0.5, 0, 0, id="archer against archer"),
        pytest.param((300, 900), 0.5, 0, 50, id="a part of one's forces"),
        pytest.param((900, 900), 1, 0, 25, id="a sure win"),
        pytest.param((900, 900), 0.9, 0, 40, id="a likely win"),
        pytest.param((900, 900), 0.5, 2, 25, id="a third win"),
    ],
)
def test_stakes_follow_risk(armies, chance, earlier_wins, percent):
    weight = STAKES.weight(*armies, wealth=1000)

    assert STAKES.percent(weight, chance, earlier_wins, over_underdog=False) == percent


def test_only_the_doubt_counts_in_a_win_over_an_underdog():
    losers = [(749, 1), (750, 1), (749, 0)]
    assert [STAKES.is_underdog(price, 1000, lead) for price, lead in losers] == [True, False, False]
    assert [STAKES.percent(1, each, 0, over_underdog=True) for each in (1, 0.9, 0.5)] == [
        0,
        20,
        100,
    ]


def test_a_scale_whose_ends_are_crossed_is_a_step():
    assert [Scale(50, 10).measure(part, 100) for part in (30, 50, 51)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({}, None),
        ({"is_admin": True}, Aside.ADMIN),
        ({"has_warriors": False}, Aside.NO_ARMY),
        ({"last_seen": NOW - HOUR}, Aside.AWAY),
    ],
)
def test_who_stands_aside(facts, reason):
    facts = {"is_admin": False, "has_warriors": True, "last_seen": NOW, "now": NOW} | facts

    assert Sidelines(True, HOUR).reason(**facts) is reason
    assert Sidelines(False, HOUR).reason(**facts) is None


def test_advice_pays_for_a_win_but_not_any_price():
    bloodless, dear = Outlook(0.99, 64, 3, 600), Outlook(1, 64, 192, 600)
    gamble = Outlook(0.5, 64, 150, 600)

    assert bloodless.worth > dear.worth > gamble.worth


def by_damage(rules, ours, theirs):
    return float(rules is BASIC and ours.totals.most_damage > theirs.totals.most_damage)


@pytest.mark.parametrize(
    ("own", "wounded", "remedy"),
    [
        ([30, 30], 50, Remedy(BASIC, merge=True)),
        ([30], 21, Remedy(BASIC, wait_for_wounded=True)),
        ([20, 10], 5, Remedy(BASIC, merge=True, recruit=MAGE, recruits=9, price=180)),
        ([49], 0, Remedy(BASIC, recruit=MAGE, recruits=1, price=20)),
    ],
)
def test_the_cheapest_remedy(own, wounded, remedy):
    armies, enemy = [Army.of({AXE: count}) for count in own], Army.of({AXE: 50})
    returning, prices = +Counter({AXE: wounded}), {AXE: 12, MAGE: 20}

    assert (
        Revenge(50).remedy(armies, returning, enemy, [ARMORED, BASIC], prices, by_damage) == remedy
    )


def test_no_remedy_makes_an_army_too_large():
    full = Army.of({AXE: MAX_WARRIORS})

    assert Revenge(50).remedy([full, full], {AXE: 1}, full, [BASIC], {AXE: 12}, by_damage) is None


def test_a_real_chance():
    assert [Revenge(50).is_real(0.49), Revenge(50).is_real(0.5), Revenge(0).is_real(0)] == [0, 1, 1]
