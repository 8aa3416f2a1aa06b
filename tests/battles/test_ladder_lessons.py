"""The ladder gets harder at every step, and each lesson teaches a counter that saves gold."""

from itertools import pairwise

import pytest

from armies.models import Commander, UnitType
from armies.models.ladder import NAMES_AND_LESSONS
from battles.forecast import forecast
from rules.war import BattleRules
from sandbox.month.counters import COUNTERS, EVEN_MIX, Recipe, gold_to_win, ladder_armies

pytestmark = pytest.mark.django_db

RANKS = range(1, 11)
#: A counter needs at most this share of the gold that an even mix needs under the same rule set.
CLEARLY_LESS = 0.75
#: What each lesson must say for a player to arrive at its counter.
CLUES = {
    1: ("Basic", "axemen"),
    2: ("Tactical", "one warrior", "cavalry"),
    3: ("Armored", "Spearmen"),
    4: ("Armored", "sword and shield"),
    5: ("Armored", "axes"),
    6: ("Basic", "axes"),
    7: ("Armored", "choose spears"),
    8: ("Armored", "sword and shield"),
    9: ("Tactical", "one warrior", "cavalry fourth"),
    10: ("One well-chosen type",),
}


@pytest.fixture
def cost():
    unit_types = UnitType.objects.by_key()
    ladder = {rank: army.load(unit_types) for rank, army in ladder_armies().items()}
    return lambda rank, recipe: gold_to_win(recipe, ladder[rank], unit_types)


def even_mix_costs(cost, rank):
    return {rules: cost(rank, Recipe(rules, EVEN_MIX)) for rules in BattleRules}


def test_the_words_to_translate_are_those_of_the_ladder():
    words = [
        text
        for army in ladder_armies().values()
        for text in (army.commander.username, army.name, army.commander.lesson)
    ]
    assert words == list(NAMES_AND_LESSONS)


def test_each_army_costs_a_mixed_army_clearly_more_than_the_last(cost):
    cheapest = [min(even_mix_costs(cost, rank).values()) for rank in RANKS]
    assert all(later > 1.2 * earlier for earlier, later in pairwise(cheapest)), cheapest


def test_the_strengths_shown_rise_too():
    strengths = [army.strength for army in ladder_armies().values()]
    assert strengths == sorted(set(strengths))


@pytest.mark.parametrize("rules", BattleRules)
def test_either_starting_army_is_sure_of_the_first_win(commander, rules):
    unit_types = UnitType.objects.by_key()
    first = ladder_armies()[1].load(unit_types)
    armies = [army.load(unit_types) for army in commander.armies.all()]
    assert [forecast(rules, army, first, 500, seed=1).attacker.wins for army in armies] == [1, 1]


@pytest.mark.parametrize("rank", RANKS)
@pytest.mark.no_cover
def test_the_lesson_teaches_a_counter_that_beats_a_mix(cost, rank):
    lesson = Commander.objects.get(ladder_rank=rank).lesson
    assert all(clue in lesson for clue in CLUES[rank])
    counter, mix = COUNTERS[rank], even_mix_costs(cost, rank)
    assert cost(rank, counter) <= CLEARLY_LESS * mix[counter.rules]
    # Advice would mislead if a mix did better merely by choosing another rule set. The first
    # lesson is exempt: it explains Basic battles, and any starting army wins there anyway.
    assert rank == 1 or cost(rank, counter) < min(mix.values())


def test_archers_and_axemen_deal_the_most_for_their_price():
    by_value = sorted(UnitType.objects.all(), key=lambda t: t.price / (t.min_damage + t.max_damage))
    assert {unit_type.key for unit_type in by_value[:2]} == {"archer", "axe"}


@pytest.mark.parametrize(
    ("rank", "worse"),
    [
        pytest.param(2, Recipe(BattleRules.TACTICAL, ("cavalry",)), id="no decoy for the axes"),
        pytest.param(5, Recipe(BattleRules.ARMORED, ("cavalry",)), id="horses against pikes"),
        pytest.param(6, Recipe(BattleRules.ARMORED, ("axe",)), id="shields where armor counts"),
        pytest.param(7, Recipe(BattleRules.ARMORED, ("sword",)), id="shields against riders"),
        pytest.param(9, Recipe(BattleRules.TACTICAL, ("cavalry",)), id="no decoys for the legion"),
    ],
)
def test_what_a_lesson_warns_against_costs_more(cost, rank, worse):
    assert cost(rank, worse) > 1.2 * cost(rank, COUNTERS[rank])
