"""The computer opponents. A lord's plans follow from the army alone, never from the enemy's."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats
from battles.forecast.engine import seeded
from fronts.forecast.equilibrium import equilibrium
from fronts.forecast.plans import BASIC, Plans, novice_plans, sensible_plans
from fronts.forecast.referee import Referee
from rules.war import Army
from rules.war.fronts import FRONTS, Plan, PlanRecord, even_split
from rules.war.war_armies import best_fronts

#: Generations of the Queen's study of an army of five types.
_GENERATIONS = 24
_USUAL_TYPES = 5
#: An army with more of one type is studied in miniature.
_LONGEST = 48
_CANDIDATES, _FAVOURITES = 100, 8
#: A plan with a smaller share of the mix is dropped.
_RAREST = 0.001
#: A plan made for a smaller army is stretched to the real one in so many ways.
_STRETCHES = 6


class Lord(StrEnum):
    """In the order in which a player meets them. All but the Queen have a habit to be found."""

    EVEN = "even"
    RAM = "ram"
    REEVE = "reeve"
    FOX = "fox"
    QUEEN = "queen"


@dataclass(frozen=True, slots=True)
class Mix:
    """The plans that a lord chooses among, and how often each."""

    plans: list[PlanRecord]
    shares: list[float]

    def draw(self, army: Army, rng: Random) -> Plan:
        return Plan.from_record(army, rng.choices(self.plans, self.shares)[0])


def mix_of(lord: Lord, army: Army, generations: int = _GENERATIONS, seed: int = 0) -> Mix:
    """A large army is studied in miniature, so that none takes much longer than another."""
    rng = seeded(seed)
    model = _miniature(army)
    referee = Referee(list(army.counts), rng)
    if lord is Lord.QUEEN:
        affordable = generations * _USUAL_TYPES // max(len(army.troops), _USUAL_TYPES)
        plans, shares = equilibrium(model, referee, affordable)
    else:
        plans = _HABITS[lord](model, referee)
        shares = np.full(len(plans), 1 / len(plans))
    rows = np.flatnonzero(shares >= _RAREST).repeat(1 if model == army else _STRETCHES)
    plans = plans[rows] if model == army else _stretched(plans[rows], army, rng)
    return Mix([plans.plan(row).record for row in range(len(plans))], _rounded(shares[rows]))


def _equal_thirds(army: Army, referee: Referee) -> Plans:
    return Plans.of(army, [even_split(army)])


def _two_fronts(army: Army, referee: Referee) -> Plans:
    candidates = sensible_plans(army, _CANDIDATES, referee.rng, without=BASIC)
    return _best(referee, candidates, novice_plans(army, referee.rng), _FAVOURITES)


def _each_type_where_it_suits(army: Army, referee: Referee) -> Plans:
    shares = [[front is best for front in FRONTS] for best in best_fronts(army).values()]
    in_any_order = Plans.dealt(army, np.tile(shares, (_FAVOURITES, 1, 1)) * 1.0, referee.rng)
    return _best(referee, in_any_order, novice_plans(army, referee.rng), 1)


def _counters_to_the_obvious(army: Army, referee: Referee) -> Plans:
    obvious = _each_type_where_it_suits(army, referee) + _equal_thirds(army, referee)
    opponents = obvious[np.array([0] * 8 + [1] * 2)] + sensible_plans(army, 10, referee.rng)
    return _best(referee, sensible_plans(army, _CANDIDATES, referee.rng), opponents, _FAVOURITES)


_HABITS: dict[Lord, Callable[[Army, Referee], Plans]] = {
    Lord.EVEN: _equal_thirds,
    Lord.RAM: _two_fronts,
    Lord.REEVE: _each_type_where_it_suits,
    Lord.FOX: _counters_to_the_obvious,
}


def _best(referee: Referee, candidates: Plans, opponents: Plans, count: int) -> Plans:
    edges = referee.edges(candidates, opponents, referee.tactical_edges(candidates, opponents))
    return candidates[np.argsort(-edges.mean(axis=1))[:count]]


def _miniature(army: Army) -> Army:
    most = max(army.counts.values())
    if most <= _LONGEST:
        return army
    return Army.of({unit: max(1, round(count * _LONGEST / most)) for unit, count in army.troops})


def _stretched(plans: Plans, army: Army, rng: Generator) -> Plans:
    """Chance decides less among many warriors, so the plans themselves must vary more."""
    blurred = rng.gamma(3 * plans.counts).cumsum(axis=1)
    up_to = np.rint(blurred / blurred[:, -1:] * list(army.counts.values())).astype(np.int64)
    return Plans(plans.units, np.diff(up_to, axis=1, prepend=0), plans.lines)


def _rounded(shares: Floats) -> list[float]:
    return [round(share, 5) for share in (shares / shares.sum()).tolist()]
