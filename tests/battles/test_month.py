"""The game rewards what it should."""

from copy import deepcopy
from datetime import timedelta

import pytest

from armies.models import UnitType
from battles.queries.campaign import campaign_of
from rules.war import BattleRules
from rules.war.grounds import FOUGHT_AS
from rules.war.recruiting import starting_armies
from rules.war.rewards import Rewards
from sandbox.month.armies import PRICES, army_of, chance, even_mix, price
from sandbox.month.campaign import stock_rungs
from sandbox.month.checks import cast, checks, gambles
from sandbox.month.roles import play

RUNGS = stock_rungs()
VANGUARD, HOME_GUARD = starting_armies(PRICES)
EVERYONE = VANGUARD.merge(HOME_GUARD)


def test_a_new_site_has_these_rungs(commander):
    unit_types = UnitType.objects.by_key()

    for stage, rung in zip(campaign_of(commander), RUNGS, strict=True):
        computer = stage.army.commander
        assert (stage.army.load(unit_types), FOUGHT_AS[stage.army.ground]) == rung[1:3]
        assert price(rung.army) * computer.third_star_percent // 100 == rung.marks.three
        assert all([computer.username_ru, computer.lesson_ru, stage.army.name_ru])


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.place)
def test_the_lesson_takes_the_third_star_and_an_even_mix_does_not(rung):
    assert chance(rung.rules, rung.taught(rung.marks.three), rung.army) > 0.9
    assert chance(rung.rules, even_mix(rung.marks.three), rung.army) < 0.1


def test_the_first_rungs_teach_merging_sending_a_part_and_countering():
    def wins(place, army):
        return chance(RUNGS[place - 1].rules, army, RUNGS[place - 1].army)

    assert max(wins(1, VANGUARD), wins(1, HOME_GUARD)) < 0.05 < 0.95 < wins(1, EVERYONE)
    swords = army_of({"sword": 20})
    assert [RUNGS[1].marks.stars(price(army)) for army in (EVERYONE, swords)] == [1, 3]
    assert wins(2, swords) > 0.95
    assert wins(3, EVERYONE) < 0.05 < 0.9 < wins(3, army_of({"spear": 30}))


@pytest.mark.parametrize("rules", [BattleRules.BASIC, BattleRules.ARMORED])
def test_a_fair_fight_at_four_in_five_is_worth_making(rules):
    fights = list(gambles(EVERYONE, rules, Rewards()))

    assert fights
    assert all(each.loot > 3 * each.dead for each in fights)


@pytest.fixture(scope="module")
def month():
    return play(seed=1)


def failed(world):
    return [words for words, holds in checks(world).items() if not holds]


@pytest.mark.full
def test_every_check_holds_after_a_month(month):
    assert failed(month) == []


@pytest.mark.full
@pytest.mark.parametrize(
    ("role", "change", "words"),
    [
        (None, {"rewards": Rewards(loot_percent=5)}, "a fair fight"),
        (None, {"longest_absence": timedelta(hours=25)}, "a day after"),
        ("idler", {"camps": []}, "a day after"),
        ("tactician", {"day_of_last_star": 9}, "all 30 stars"),
        ("trader", {"loot": 10**6}, "thrown fights pay"),
        ("taker", {"rating": 3000}, "thrown fights lift"),
        ("bully", {"loot": 1}, "crushing"),
        ("plodder", {"rating": 3000}, "counters"),
    ],
)
def test_each_check_can_fail(month, role, change, words):
    world = deepcopy(month)
    for each in cast(world, role) if role else [world]:
        vars(each).update(change)

    assert [each[: len(words)] for each in failed(world)] == [words]
