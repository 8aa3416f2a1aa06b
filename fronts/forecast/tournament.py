"""The wars of a tournament."""

import json
from collections.abc import Sequence

import numpy as np

from battles.forecast.engine import seeded
from fronts.forecast.plans import Plans
from fronts.forecast.referee import Referee
from rules.war import Army
from rules.war.fronts import Plan, PlanRecord
from rules.war.tournament import Score, rounds

#: Wars fought together: few enough for memory, and many enough for speed.
_BATCH = 20_000


def play_tournament(
    army: Army, records: Sequence[PlanRecord], seed: int | None = None
) -> list[Score]:
    """Each plan's score."""
    rng = seeded(seed)
    referee = Referee(list(army.counts), rng)
    plans = Plans.of(army, [Plan.from_record(army, record) for record in records])
    ring, steps = rng.permutation(len(plans)), np.array(rounds(len(plans)))[:, None]
    attackers = np.tile(ring, len(steps))
    defenders = ring[(np.arange(len(ring)) + steps).ravel() % len(ring)]

    lost_drawn_won = np.zeros((len(plans), 3), dtype=np.int64)
    for start in range(0, len(attackers), _BATCH):
        first, second = attackers[start : start + _BATCH], defenders[start : start + _BATCH]
        results = referee.fight(plans[first], plans[second])
        np.add.at(lost_drawn_won, (first, 1 + results), 1)
        np.add.at(lost_drawn_won, (second, 1 - results), 1)

    # The dice must not part equal plans, so all get the score of the first.
    by_plan: dict[str, Score] = {}
    return [
        by_plan.setdefault(json.dumps(record, sort_keys=True), Score(won, drawn, lost))
        for record, (lost, drawn, won) in zip(records, lost_drawn_won.tolist(), strict=True)
    ]
