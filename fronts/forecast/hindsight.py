"""With both plans known: the chances that a side had, and the least change that would have won."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations, product

import numpy as np

from battles.forecast.engine import seeded
from battles.forecast.summed import shares
from fronts.forecast.plans import Plans
from fronts.forecast.referee import Referee, majority
from rules.war import Army, BattleRules, Unit
from rules.war.fronts import FRONTS, Plan
from rules.war.war_armies import worths

_MOVE_SIZES = (1, 2, 3, 5, 8, 12, 20)
_MOST_ORDERS = 24
#: Every change is tried in a few battles, and the best few again in enough to be believed.
_FEW_RUNS, _MANY_RUNS, _SHORTLIST = 16, 250, 6
#: A change has turned a front once the front is won this often, and is worth telling if the
#: chance of the war rises by this much.
_TURNED, _LEAST_GAIN = 0.6, 0.1


@dataclass(frozen=True, slots=True)
class Change:
    """Warriors who come to a front from another, or else a new melee order."""

    front: str
    source: str = ""
    #: Keys and counts.
    troops: Sequence[tuple[str, int]] = ()
    order: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Chances:
    """Draws count as half."""

    fronts: Sequence[float]
    war: float


@dataclass(frozen=True, slots=True)
class Hindsight:
    chances: Chances
    #: The front that the change turns, or failing one, the likeliest of those not won.
    closest: str
    #: Both are None if no single change would have helped.
    change: Change | None = None
    changed_chances: Chances | None = None


def hindsight(ours: Plan, theirs: Plan, not_won: Sequence[BattleRules]) -> Hindsight:
    referee = Referee(list(ours.whole.counts), seeded(0))
    [before] = _chances(referee, [ours], theirs, _MANY_RUNS)
    plans = dict(_changes(ours, not_won))
    for runs in (_FEW_RUNS, _MANY_RUNS):
        tried = zip(plans, _chances(referee, list(plans.values()), theirs, runs), strict=True)
        helpful = [(change, after) for change, after in tried if _helps(change, before, after)]
        helpful.sort(key=lambda each: _preference(*each))
        plans = {change: plans[change] for change, _ in helpful[:_SHORTLIST]}
    if helpful:
        change, after = helpful[0]
        return Hindsight(before, change.front, change, after)
    return Hindsight(before, max(not_won, key=lambda front: before.fronts[FRONTS.index(front)]))


def _changes(plan: Plan, fronts: Sequence[BattleRules]) -> Iterator[tuple[Change, Plan]]:
    for front, source in product(fronts, FRONTS):
        for troops in _detachments(plan, source, front) if source is not front else ():
            moved = plan
            for unit, count in troops:
                moved = moved.moved(unit, count, source, front)
            yield Change(front, source, tuple((unit.key, n) for unit, n in troops)), moved
    if BattleRules.TACTICAL in fronts:
        orders = permutations(unit.key for unit in plan.tactical.line)
        for order in islice(orders, 1, _MOST_ORDERS):
            reordered = replace(plan, tactical=plan.tactical.reordered(order))
            yield Change(BattleRules.TACTICAL, order=order), reordered


def _detachments(
    plan: Plan, source: BattleRules, front: BattleRules
) -> Iterator[list[tuple[Unit, int]]]:
    """Some of one type; then whole types together, those that suit the front best first."""
    for unit, present in plan.on(source).troops:
        for count in sorted({min(size, present) for size in _MOVE_SIZES}):
            yield [(unit, count)]
    worth, column = worths(plan.whole), FRONTS.index(front)
    ranked = sorted(plan.on(source).troops, key=lambda troop: -worth[troop[0]][column])
    for types in range(2, len(ranked) + 1):
        yield ranked[:types]


def _chances(referee: Referee, plans: list[Plan], theirs: Plan, runs: int) -> list[Chances]:
    if not plans:
        return []
    ours, enemy = Plans.of(theirs.whole, plans), Plans.of(theirs.whole, [theirs])
    tactical = referee.tactical_edges(ours, enemy, runs)
    # Exact odds cost too much for every change, but they are what the player is told.
    summed = [
        np.array([[_exact_edge(front, plan.on(front), theirs.on(front))] for plan in plans])
        if runs == _MANY_RUNS
        else referee.summed_edges(column, ours, enemy)
        for column, front in enumerate(FRONTS[:-1])
    ]
    edges = np.hstack([*summed, tactical, majority(summed[0], summed[1], tactical)])
    return [Chances(row[:-1], row[-1]) for row in ((1 + edges) / 2).round(2).tolist()]


def _exact_edge(front: BattleRules, ours: Army, theirs: Army) -> float:
    if not ours.troops or not theirs.troops:
        return bool(ours.troops) - bool(theirs.troops)
    odds = shares(front, ours, theirs)
    return odds.wins - odds.defeats


def _helps(change: Change, before: Chances, after: Chances) -> bool:
    turned = after.fronts[FRONTS.index(BattleRules(change.front))] >= _TURNED
    return turned and after.war >= before.war + _LEAST_GAIN


def _preference(change: Change, after: Chances) -> tuple[bool, int, float]:
    """The smallest of the changes that win the war, or failing those, of the rest."""
    return after.war <= 0.5, sum(count for _, count in change.troops), -after.war
