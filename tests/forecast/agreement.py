"""Generated battles, and the statistical comparison of the two engines on one of them."""

from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from battles.forecast import forecast
from rules.war import Army, BattleRules, Side, Speciality, Unit, fight
from tests.rules.units import army

RULES_RUNS, FORECAST_RUNS = 250, 2000
#: Chance alone passes this many standard errors once in 150,000 comparisons.
STANDARD_ERRORS = 4.5
#: An event too rare to show its spread in the sample may be this many battles off.
RARE_EVENTS = 3


class Case(NamedTuple):
    rules: BattleRules
    attacker: Army
    defender: Army


def generated(rules, seed):
    """Small armies, in which one warrior or one hit point shows. Every other has several bows."""
    rng = Random(seed)
    keys = "abcdef"
    bows = rng.choice([2, 3]) if seed % 2 else rng.choice([0, 1])
    table = []
    for position, key in enumerate(keys):
        least, hp, armor = rng.randint(0, 2), rng.randint(1, 7), rng.randint(0, 2)
        bonus = Speciality(rng.choice(keys), rng.randint(0, 150), rng.randint(0, 150))
        table.append(
            Unit(key, least, least + rng.randint(1, 4), hp, armor, position < bows, (bonus,))
        )

    def random_army():
        present = rng.sample(table, rng.randint(2, len(table)))
        most = 24 // len(present)
        counts = {unit: rng.choice([1, rng.randint(1, most), most]) for unit in present}
        return Army.of(counts, [unit.key for unit in present])

    if rules is BattleRules.TACTICAL:
        return Case(rules, random_army(), random_army())
    # Only the winner of a summed battle shows, so an error shows only in a close one.
    return min((Case(rules, random_army(), random_army()) for _ in range(10)), key=_gap_in_damage)


def _gap_in_damage(case):
    strikes = [each for seed in range(3) for each in fight(*case, Random(seed)).rounds[0].strikes]
    return abs(sum(each.damage * (1 if each.side is Side.ATTACKER else -1) for each in strikes))


# An error made on both sides can cancel out between like armies, but not between these.
_UNEVEN = {f"{rules} uneven": Case(rules, army(axe=1), army(archer=3)) for rules in BattleRules}

CASES = _UNEVEN | {
    f"{rules} {seed}": generated(rules, seed)
    for rules, count in zip(BattleRules, (3, 5, 20), strict=True)
    for seed in range(count)
}


def rules_sample(case):
    """Each measure of a battle, with its value in every one that the rules engine fights."""
    rng = Random(0)
    rows = [_measures(fight(*case, rng)) for _ in range(RULES_RUNS)]
    return {name: np.array([row[name] for row in rows], dtype=float) for name in rows[0]}


def disagreements(case, sample):
    """The measures whose means differ by more than chance, with both engines' means."""
    found = {}
    for name, mean in _forecast_means(case).items():
        values = sample[name]
        error = values.std() * sqrt(1 / RULES_RUNS + 1 / FORECAST_RUNS)
        rare = RARE_EVENTS * max(1, np.ptp(values)) / RULES_RUNS
        if not abs(values.mean() - mean) <= STANDARD_ERRORS * error + rare:
            found[name] = (values.mean(), mean)
    return found


def _measures(battle):
    measures = {
        "draws": battle.winner is None,
        "rounds": len(battle.rounds),
        "blows": sum(strike.blows for each in battle.rounds for strike in each.strikes),
    }
    for side in Side:
        fate = battle.fate(side)
        survivors = {unit.key: count for unit, count in fate.after.troops}
        measures |= {f"{side} wins": battle.winner is side, f"{side} fled": fate.fled}
        for unit, _ in fate.before.troops:
            measures[f"{side} {unit.key} left"] = survivors.get(unit.key, 0)
    return measures


def _forecast_means(case):
    odds = forecast(*case, FORECAST_RUNS, seed=0)
    means = {"draws": odds.draws, "rounds": odds.rounds, "blows": odds.blows / odds.runs}
    for side, prospect in zip(Side, (odds.attacker, odds.defender), strict=True):
        means |= {f"{side} wins": prospect.wins, f"{side} fled": prospect.fled}
        for losses in prospect.losses:
            means[f"{side} {losses.unit.key} left"] = losses.count - losses.mean
    return means
