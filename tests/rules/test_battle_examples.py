from random import Random
from statistics import fmean

import pytest

from rules.war import Side, fight
from tests.rules.battle_examples import EXAMPLES


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    example, rng = EXAMPLES[name], Random(0)
    battles = [fight(example.rules, example.attacker, example.defender, rng) for _ in range(1000)]
    shares = (
        fmean(battle.winner is Side.ATTACKER for battle in battles),
        fmean(battle.winner is None for battle in battles),
        fmean(battle.attacker.fled for battle in battles),
    )
    survivors = tuple(
        fmean(battle.fate(side).after.counts[unit] for battle in battles)
        for side in Side
        for unit in battles[0].fate(side).before.counts
    )
    # About three standard errors at their widest.
    assert shares == pytest.approx(example.shares, abs=0.045)
    assert fmean(len(each.rounds) for each in battles) == pytest.approx(example.rounds, abs=0.045)
    assert survivors == pytest.approx(example.survivors, abs=0.3)
