"""A search for the plan that does best against a known mix.

It shares only the referee with the Queen's own search: it climbs from several starts, trying every
single move, every exchange of two types and every swap in the melee order.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np

from battles.forecast.draws import Floats
from fronts.forecast.lords import Mix
from fronts.forecast.plans import Plans
from fronts.forecast.referee import Referee
from rules.war import Army
from rules.war.fronts import FRONTS, Plan

STARTS = 4
#: How many warriors move at each step of a climb.
STRIDES = (12, 8, 5, 3, 2, 1)


def best_reply(army: Army, mix: Mix) -> Plan:
    rng = np.random.default_rng(1)
    referee = Referee(list(army.counts), rng)
    theirs = [Plan.from_record(army, record) for record in mix.plans]
    opponents, up_to = Plans.of(army, theirs), np.cumsum(mix.shares) / sum(mix.shares)

    def scores(plans: list[Plan], wars: int) -> Floats:
        sample = opponents[up_to.searchsorted((np.arange(wars) + rng.random()) / wars)]
        ours = Plans.of(army, plans)
        means: Floats = referee.edges(ours, sample, referee.tactical_edges(ours, sample)).mean(1)
        return means

    def best(plans: list[Plan], count: int) -> list[Plan]:
        for wars, kept in ((48, 12 + count), (600, count)):
            plans = [plans[row] for row in np.argsort(-scores(plans, wars))[:kept]]
        return plans

    lopsided = Plans.dealt(army, rng.dirichlet([0.2] * 3, (1500, len(army.troops))), rng)
    starts = best([lopsided.plan(row) for row in range(len(lopsided))], STARTS - 1)
    peaks = []
    for plan in starts + best(theirs, 1):
        for stride in STRIDES:
            [plan] = best([plan, *neighbours(plan, stride)], 1)
            peaks.append(plan)
    return peaks[int(scores(peaks, 3000).argmax())]


def neighbours(plan: Plan, stride: int) -> Iterator[Plan]:
    for source, target in permutations(FRONTS, 2):
        for unit, count in plan.on(source).troops:
            yield plan.moved(unit, min(stride, count), source, target)
    for one, other in combinations(FRONTS, 2):
        for (unit, count), (rival, rivals) in product(plan.on(one).troops, plan.on(other).troops):
            moved = plan.moved(unit, min(stride, count), one, other)
            yield moved.moved(rival, min(stride, rivals), other, one)
    for first, second in combinations(range(len(plan.tactical.line)), 2):
        order = [unit.key for unit in plan.tactical.line]
        order[first], order[second] = order[second], order[first]
        yield replace(plan, tactical=plan.tactical.reordered(order))
