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
    host: Army, records: Sequence[PlanRecord], is_extra: Sequence[bool], seed: int | None = None
) -> list[Score]:
    """Each plan's score. An extra plan fights the field, but counts in no other plan's score."""
    rng = seeded(seed)
    referee = Referee(list(host.counts), rng)
    plans = Plans.of(host, [Plan.from_record(host, record) for record in records])
    ring, extras = rng.permutation(np.flatnonzero(~np.array(is_extra))), np.flatnonzero(is_extra)
    steps = np.array(rounds(len(ring), len(extras)))[:, None]
    seats = np.append(np.arange(len(ring)), np.zeros_like(extras))
    # An extra plan has no seat to skip, so it goes round the whole ring.
    shifts = np.where(np.arange(len(seats)) < len(ring), steps, np.arange(len(steps))[:, None])
    attackers = np.tile(np.append(ring, extras), len(steps))
    defenders = ring[(seats + shifts).ravel() % len(ring)]

    lost_drawn_won = np.zeros((len(plans), 3), dtype=np.int64)
    for start in range(0, len(attackers), _BATCH):
        first, second = attackers[start : start + _BATCH], defenders[start : start + _BATCH]
        results = referee.fight(plans[first], plans[second])
        mutual = ~np.isin(first, extras)
        np.add.at(lost_drawn_won, (first, 1 + results), 1)
        np.add.at(lost_drawn_won, (second[mutual], 1 - results[mutual]), 1)
    scores = [Score(won, drawn, lost) for lost, drawn, won in lost_drawn_won.tolist()]

    # The dice must not part equal plans, so all get the score of the field's first.
    by_plan: dict[str, Score] = {}
    for number in sorted(range(len(records)), key=is_extra.__getitem__):
        by_plan.setdefault(json.dumps(records[number], sort_keys=True), scores[number])
    return [by_plan[json.dumps(record, sort_keys=True)] for record in records]
