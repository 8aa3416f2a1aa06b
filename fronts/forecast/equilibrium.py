"""A mix of plans that no plan beats by much, found by breeding replies to the mix so far."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats, Ints, row_sums
from fronts.forecast.plans import (
    ARMORED,
    BASIC,
    EVEN_RUNS,
    TACTICAL,
    Plans,
    novice_plans,
    sensible_plans,
)
from fronts.forecast.referee import Referee
from rules.war import Army

#: The plans that live on, and those that join them, in each generation.
_KEPT, _BORN = 130, 50
#: So many variants of each newborn are rated without a battle, and the best is born.
_VARIANTS = 12
#: A pure equilibrium can be too kind to novices. The mix leans against the even split and against
#: random plans until it has these edges over them, but never further than `_MOST_LEANING`.
_WANTED_EDGES, _MOST_LEANING = np.array([0.77, 0.58]), 0.8
#: A plan that is worse by this much gets 1/e of the weight, so that luck can't hand one plan all.
_TOLERANCE = 0.02
#: Steps towards the mix: in each generation, which begins where the last one ended, and at the end.
_STEPS, _LAST_STEPS = 50, 400
#: Variants are rated against so many plans, drawn from the mix.
_SPARRING = 48
#: A Tactical front whose guessed edge is greater than this is not fought.
_FOREGONE = 0.98


def equilibrium(army: Army, referee: Referee, generations: int) -> tuple[Plans, Floats]:
    """The plans and their shares of the mix."""
    rng, tactics, solver = referee.rng, _Tactics(referee, len(army.troops)), _Solver()
    novices = novice_plans(army, rng)
    plans = sensible_plans(army, _KEPT, rng)
    tactical, on_novices = tactics.newcomers(plans, plans[np.arange(0)], novices)
    for generation in range(generations):
        edges = referee.edges(plans, plans, tactical)
        mixes = solver.solve(edges, _over_novices(referee, plans, novices, on_novices), _STEPS)
        kept = np.argsort(-mixes.sum(axis=0))[:_KEPT]
        plans, tactical, on_novices = plans[kept], tactical[np.ix_(kept, kept)], on_novices[kept]
        solver.keep(kept)
        tactics.learn(plans, tactical)

        # Our mix and its worst enemy's take turns to breed.
        breeding, opposing = np.roll(mixes[:, kept], generation, axis=0)
        parents = plans[rng.choice(_KEPT, _BORN * 2 // 3, p=breeding / breeding.sum())]
        born = _varied(parents, TACTICAL, rng) + sensible_plans(army, _BORN - len(parents), rng)
        sparring = _drawn_evenly(opposing, rng)
        for front in (TACTICAL, BASIC, TACTICAL):
            born = _improved(referee, born, front, plans[sparring], tactics.guess)
        fought, born_on_novices = tactics.newcomers(born, plans, novices)
        # Moving warriors between the other two fronts needs no more battles.
        born = _improved(referee, born, BASIC, plans[sparring], fought[:, sparring])

        plans, on_novices = plans + born, np.vstack([on_novices, born_on_novices])
        tactical = np.block([[tactical, -fought[:, :_KEPT].T], [fought]])
    edges = referee.edges(plans, plans, tactical)
    mixes = solver.solve(edges, _over_novices(referee, plans, novices, on_novices), _LAST_STEPS)
    return plans, mixes[0]


class _Tactics:
    """Edges on the Tactical front: guessed from each type's weight, and fought where in doubt."""

    def __init__(self, referee: Referee, types: int) -> None:
        self._referee, self._weights = referee, np.zeros(types)

    def guess(self, first: Plans, second: Plans) -> Floats:
        ours, theirs = first.counts[:, TACTICAL], second.counts[:, TACTICAL]
        leads = np.subtract.outer(ours @ self._weights, theirs @ self._weights)
        edges: Floats = np.tanh(leads / np.sqrt(np.add.outer(ours.sum(1) + 1, theirs.sum(1))))
        return edges

    def newcomers(self, new: Plans, old: Plans, novices: Plans) -> list[Floats]:
        """The new plans' edges over the old and the new, and over the novices."""
        others, twins = old + new + novices, slice(len(old), len(old) + len(new))
        edges = self.guess(new, others)
        in_doubt = abs(edges) < _FOREGONE
        # Two new plans fight once, for both.
        in_doubt[:, twins] = np.tril(in_doubt[:, twins], -1)
        rows, columns = np.nonzero(in_doubt)
        edges[rows, columns] = self._referee.fight_tactical(new[rows], others[columns])
        edges[:, twins] = np.tril(edges[:, twins], -1) - np.tril(edges[:, twins], -1).T
        return np.hsplit(edges, [twins.stop])

    def learn(self, plans: Plans, edges: Floats) -> None:
        """Newton's steps of a logistic regression, from the weights so far."""
        rows, columns = np.triu_indices(len(plans), 1)
        ours, theirs = plans.counts[rows, TACTICAL], plans.counts[columns, TACTICAL]
        leads = (ours - theirs) / np.sqrt(row_sums(ours + theirs) + 1)[:, None]
        for _ in range(2 if self._weights.any() else 8):
            fitted = np.tanh(leads @ self._weights)
            curvature = (leads.T * (1 - fitted**2)) @ leads + np.eye(len(self._weights))
            slope = (edges[rows, columns] - fitted) @ leads - self._weights
            self._weights += np.linalg.solve(curvature, slope)


class _Solver:
    """Finds our mix and its worst enemy's, in each of which a plan's weight follows its edge."""

    def __init__(self) -> None:
        self._scores, self._leaning = np.zeros((2, _KEPT)), np.zeros(len(_WANTED_EDGES))

    def keep(self, rows: Ints) -> None:
        self._scores = self._scores[:, rows]

    def solve(self, edges: Floats, on_novices: Floats, steps: int) -> Floats:
        """Goes on from the last solution, in which new plans begin as middling."""
        scores = np.pad(self._scores, [(0, 0), (0, len(edges) - _KEPT)], "median")
        leaning = self._leaning
        mixes = before = _softmax(scores)
        for _ in range(steps):
            # Replying to where the other mix is heading keeps the two from circling.
            scores += (2 * mixes - before)[::-1] @ edges.T - _TOLERANCE * scores
            leaning = (leaning + (_WANTED_EDGES - mixes[0] @ on_novices) / 8).clip(0, _MOST_LEANING)
            scores[0] += on_novices @ leaning
            before, mixes = mixes, _softmax(scores)
        self._scores, self._leaning = scores, leaning
        return mixes


def _softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def _over_novices(referee: Referee, plans: Plans, novices: Plans, tactical: Floats) -> Floats:
    """Each plan's edge over the even split, and over random plans."""
    edges = referee.edges(plans, novices, tactical)
    return np.column_stack([part.mean(axis=1) for part in np.hsplit(edges, [EVEN_RUNS])])


def _drawn_evenly(mix: Floats, rng: Generator) -> Ints:
    points = (np.arange(_SPARRING) + rng.random()) / _SPARRING * mix.sum()
    rows: Ints = mix.cumsum().searchsorted(points)
    return rows


def _improved(
    referee: Referee,
    plans: Plans,
    front: int,
    enemies: Plans,
    tactical: Floats | Callable[[Plans, Plans], Floats],
) -> Plans:
    """Each plan or its best variant. The Tactical edges are the plans' own, or a guess's."""
    rows = np.arange(len(plans)).repeat(_VARIANTS)
    variants = _varied(plans[rows], front, referee.rng)
    variants.counts[::_VARIANTS] = plans.counts
    edges = tactical(variants, enemies) if callable(tactical) else tactical[rows]
    scores = referee.edges(variants, enemies, edges).sum(axis=1).reshape(-1, _VARIANTS)
    return variants[np.arange(len(plans)) * _VARIANTS + scores.argmax(axis=1)]


def _varied(plans: Plans, front: int, rng: Generator) -> Plans:
    """Warriors join or leave the front. The Tactical front changes only if it is the one."""
    rows = np.arange(len(plans))
    counts, lines = plans.counts.copy(), plans.lines.copy()
    for chance in (1, 0.6):
        other = rng.choice([BASIC, ARMORED] if front == TACTICAL else [ARMORED], len(rows))
        source, target = rng.permuted([np.full_like(rows, front), other], axis=0)
        present = counts[rows, source]
        types = (rng.random(present.shape) * (present > 0)).argmax(axis=1)
        share = np.minimum(1, rng.exponential(0.4, len(rows))) * (rng.random(len(rows)) < chance)
        moving = np.ceil(share * present[rows, types]).astype(np.int64)
        counts[rows, source, types] -= moving
        counts[rows, target, types] += moving
    if front == TACTICAL:
        reordered = rng.random(len(rows)) < 0.5
        lines[reordered] = rng.permuted(lines[reordered], axis=1)
    return Plans(plans.units, counts, lines)
