"""What holds for any armies of any unit types."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import RuleError
from rules.war import Army, BattleRules, Side, Speciality, Unit, fight
from tests.rules.units import UNITS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

KEYS = "abcde"
seeds = st.integers(0, 2**32)


@st.composite
def units(draw, key):
    least, spread, armor = (draw(st.integers(0, 5)) for _ in range(3))
    bonuses = st.integers(0, 200)
    speciality = Speciality(draw(st.sampled_from(KEYS)), draw(bonuses), draw(bonuses))
    hp, ranged = draw(st.integers(1, 9)), draw(st.booleans())
    return Unit(key, least, least + spread, hp, armor, ranged, (speciality,))


def armies_of(table):
    counts = st.dictionaries(st.sampled_from(table), st.integers(1, 30), min_size=1)
    return st.builds(Army.of, counts, st.permutations([unit.key for unit in table]))


@st.composite
def enemies(draw):
    armies = armies_of([draw(units(key)) for key in KEYS])
    return draw(armies), draw(armies)


@seeded
@given(st.lists(armies_of(list(UNITS.values())), min_size=2, max_size=4))
def test_a_merge_conserves_warriors(armies):
    merged = armies[0].merge(*armies[1:])
    for unit in UNITS.values():
        assert merged.counts[unit] == sum(army.counts[unit] for army in armies)


@seeded
@given(armies_of(list(UNITS.values())), st.data())
def test_a_split_conserves_warriors_or_is_refused_and_changes_nothing(army, data):
    before = army.counts
    leaving = {unit: data.draw(st.integers(-1, count + 1)) for unit, count in army.troops}
    possible = all(0 <= leaving[unit] <= before[unit] for unit in leaving)
    legal = possible and 0 < sum(leaving.values()) < army.size
    try:
        staying, new = army.split(leaving)
    except RuleError:
        assert not legal
    else:
        assert legal
        assert new.counts == Counter(leaving)
        assert staying.merge(new) == army
    assert army.counts == before


@seeded
@given(st.sampled_from(BattleRules), enemies(), seeds)
def test_a_battle_follows_its_seed_and_every_warrior_survives_or_is_lost(rules, armies, seed):
    battle = fight(rules, *armies, Random(seed))
    assert battle == fight(rules, *armies, Random(seed))
    for side, army in zip(Side, armies, strict=True):
        fate = battle.fate(side)
        assert fate.after.counts + fate.losses == army.counts
        assert fate.after.order == army.order


@seeded
@given(enemies(), seeds)
def test_a_tactical_report_accounts_for_every_death_and_hit_point(armies, seed):
    battle = fight(BattleRules.TACTICAL, *armies, Random(seed))
    last = battle.rounds[-1]
    for side, army, standing in zip(Side, armies, (last.attacker, last.defender), strict=True):
        taken = [each for fought in battle.rounds for each in fought.strikes if each.side != side]
        for unit in army.counts:
            kills = sum(strike.kills for strike in taken if strike.target == unit.key)
            assert kills == battle.fate(side).losses[unit]
        assert sum(strike.damage for strike in taken) == army.totals.hp - standing.hp
        assert battle.fate(side).fled == (standing.warriors < army.size / 2)


@seeded
@given(st.sampled_from(BattleRules), enemies(), seeds)
def test_every_warrior_strikes_at_most_once(rules, armies, seed):
    blows = Counter()
    for fought in fight(rules, *armies, Random(seed)).rounds:
        for strike in fought.strikes:
            blows[strike.side, strike.striker] += strike.blows
    for side, army in zip(Side, armies, strict=True):
        assert all(blows[side, unit.key] <= count for unit, count in army.troops)
