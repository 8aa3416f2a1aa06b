"""A mix of plans that no plan beats by much, found by breeding replies to the mix so far."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats
from fronts.forecast.plans import ARMORED, BASIC, TACTICAL, Plans
from fronts.forecast.referee import Referee
from rules.war import Army
from rules.war.fronts import FRONTS, even_split
from rules.war.hosts import worths

#: The plans that live on, and those that join them, in each generation.
_KEPT, _BORN = 130, 50
#: So many variants of each newborn are rated without a battle, and the best is born.
_VARIANTS = 12
#: A pure equilibrium can be too kind to novices. The mix leans against the even split and against
#: random plans until it has these edges over them, but never further than `_MOST_LEANING`.
_WANTED_EDGES, _MOST_LEANING = np.array([0.77, 0.58]), 0.8
_EVEN_RUNS, _RANDOM_PLANS = 8, 20
#: A plan that is worse by this much gets 1/e of the weight, so that luck can't hand one plan all.
_TOLERANCE = 0.02
_SOLVING_STEPS = 400


def equilibrium(host: Army, referee: Referee, generations: int) -> tuple[Plans, Floats]:
    """The plans and their shares of the mix."""
    rng = referee.rng
    novices = novice_plans(host, rng)
    plans = sensible_plans(host, _KEPT, rng)
    tactical = referee.tactical_edges(plans, plans)
    tactical = (tactical - tactical.T) / 2
    on_novices = _edges_over_novices(referee, plans, novices)
    for generation in range(generations):
        mixes = _solve(referee.edges(plans, plans, tactical), on_novices)
        kept = np.argsort(-mixes.sum(axis=0))[:_KEPT]
        plans, tactical, on_novices = plans[kept], tactical[np.ix_(kept, kept)], on_novices[kept]
        # Our mix and its worst enemy's take turns to breed.
        breeding, opposing = np.roll(mixes[:, kept], generation, axis=0)
        born, against = _breed(host, referee, plans, tactical, breeding, opposing)
        among = referee.tactical_edges(born, born)
        tactical = np.block([[tactical, -against.T], [against, (among - among.T) / 2]])
        on_novices = np.vstack([on_novices, _edges_over_novices(referee, born, novices)])
        plans += born
    return plans, _solve(referee.edges(plans, plans, tactical), on_novices)[0]


def novice_plans(host: Army, rng: Generator) -> Plans:
    even = Plans.of(host, [even_split(host)] * _EVEN_RUNS)
    return even + Plans.at_random(host, _RANDOM_PLANS, rng)


def _edges_over_novices(referee: Referee, plans: Plans, novices: Plans) -> Floats:
    edges = referee.edges(plans, novices, referee.tactical_edges(plans, novices))
    return np.column_stack([part.mean(axis=1) for part in np.hsplit(edges, [_EVEN_RUNS])])


def mean_edges(referee: Referee, plans: Plans, opponents: Plans) -> Floats:
    edges = referee.edges(plans, opponents, referee.tactical_edges(plans, opponents))
    means: Floats = edges.mean(axis=1)
    return means


def sensible_plans(host: Army, count: int, rng: Generator, without: int | None = None) -> Plans:
    """Each favours the fronts by a whim of its own, and sends the types where they suit."""
    worth = np.array(list(worths(host).values()))
    whims = rng.lognormal(0, 0.3, (count, 1, len(FRONTS)))
    doubts = rng.lognormal(0, 0.12, (count, *worth.shape))
    pull = (np.maximum(worth, 0.05) * whims * doubts) ** 7
    if without is not None:
        pull[:, :, without] = 0
    return Plans.dealt(host, pull / pull.sum(axis=2, keepdims=True), rng)


def _solve(edges: Floats, on_novices: Floats) -> Floats:
    """Our mix and its worst enemy's, in each of which a plan's weight follows its edge."""
    scores = np.zeros((2, len(edges)))
    mixes = before = np.full_like(scores, 1 / len(edges))
    leaning = np.zeros(2)
    for _ in range(_SOLVING_STEPS):
        # Replying to where the other mix is heading keeps the two from circling.
        scores += np.einsum("ij,kj->ki", edges, (2 * mixes - before)[::-1]) - _TOLERANCE * scores
        leaning = np.clip(leaning + (_WANTED_EDGES - mixes[0] @ on_novices) / 8, 0, _MOST_LEANING)
        scores[0] += on_novices @ leaning
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        before, mixes = mixes, weights / weights.sum(axis=1, keepdims=True)
    return mixes


def _breed(
    host: Army, referee: Referee, plans: Plans, tactical: Floats, breeding: Floats, opposing: Floats
) -> tuple[Plans, Floats]:
    """Good replies to the opposing mix, with their Tactical edges over all the plans."""
    rng = referee.rng
    guess = _tactical_guess(plans, tactical)
    parents = plans[rng.choice(len(plans), _BORN * 2 // 3, p=breeding / breeding.sum())]
    born = _varied(parents, TACTICAL, rng) + sensible_plans(host, _BORN - len(parents), rng)
    rows = np.arange(len(born)).repeat(_VARIANTS)

    def improved(born: Plans, front: int, against: Callable[[Plans], Floats]) -> Plans:
        variants = _varied(born[rows], front, rng)
        variants.counts[::_VARIANTS] = born.counts
        scores = np.einsum("ij,j", referee.edges(variants, plans, against(variants)), opposing)
        return variants[np.arange(len(born)) * _VARIANTS + scores.reshape(len(born), -1).argmax(1)]

    for front in (TACTICAL, BASIC, TACTICAL):
        born = improved(born, front, guess)
    fought = referee.tactical_edges(born, plans)
    # Moving warriors between the other two fronts needs no more battles.
    return improved(born, BASIC, lambda _: fought[rows]), fought


def _tactical_guess(plans: Plans, tactical: Floats) -> Callable[[Plans], Floats]:
    """Edges over these plans without a battle, from each type's weight in the battles so far."""
    counts = plans.counts[:, TACTICAL]

    def leads(others: Plans) -> Floats:
        ours = others.counts[:, TACTICAL]
        sizes = np.add.outer(ours.sum(axis=1), counts.sum(axis=1))
        scaled: Floats = (ours[:, None] - counts) / np.sqrt(sizes + 1)[:, :, None]
        return scaled

    known, results = leads(plans).reshape(tactical.size, -1), tactical.ravel()
    weights = np.zeros(len(plans.units))
    for _ in range(8):
        # Newton's steps of a logistic regression.
        fitted = np.tanh(np.einsum("ij,j", known, weights))
        curvature = np.einsum("ij,i,ik", known, 1 - fitted**2, known) + np.eye(len(weights))
        weights += np.linalg.solve(curvature, np.einsum("ij,i", known, results - fitted) - weights)
    return lambda others: np.tanh(np.einsum("ijk,k", leads(others), weights))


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
