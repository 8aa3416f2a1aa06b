"""One unit type against another, for equal gold or in equal numbers."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from battles.forecast.cost import cost_of
from battles.forecast.engine import fight_many, seeded
from battles.forecast.summed import shares
from rules.war import MAX_WARRIORS, Army, BattleRules, Unit

#: The size of the smaller army. Far larger ones would turn every slight edge into a certainty.
DUEL_SIZE = 50
_MOST_RUNS = 4000


class Basis(StrEnum):
    #: The dearer type fields `DUEL_SIZE` warriors, and the other what the same gold buys.
    GOLD = "gold"
    #: Both field `DUEL_SIZE` warriors.
    NUMBERS = "numbers"


def duel_army(basis: Basis, unit: Unit, price: int, rival_price: int) -> Army:
    if basis is Basis.NUMBERS:
        return Army.of({unit: DUEL_SIZE})
    gold = DUEL_SIZE * max(price, rival_price)
    return Army.of({unit: min(round(gold / price), MAX_WARRIORS)})


# Each duel has its own random stream, so a change to one type leaves the other types' duels as
# they were, to the last digit, and the study after the change finds them here.
@lru_cache(maxsize=4096)
def duel(rules: BattleRules, army: Army, rival: Army, budget: float, seed: int) -> float:
    """The army's share of wins, with draws as half. No rule set favours the attacker."""
    if rules != BattleRules.TACTICAL:
        odds = shares(rules, army, rival)
        return odds.wins + odds.draws / 2
    cost = cost_of(rules, army, rival)
    # The set-up comes on top, or with many types it would leave nothing for the runs.
    runs = min(cost.runs_within(cost.setup + budget), _MOST_RUNS)
    lead = sum(
        int(np.count_nonzero(batch.attacker.won)) - int(np.count_nonzero(batch.defender.won))
        for batch in fight_many(army, rival, runs, seeded(seed))
    )
    return (1 + lead / runs) / 2
