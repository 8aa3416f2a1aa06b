"""The fitted networks, by rule set. `python -m benchmarks.fit_coach` writes the other modules."""

from collections.abc import Mapping

from rules.cards.coach.weights import battle, donsol, scoundrel

LAYERS: Mapping[str, tuple[str, ...]] = {
    "battle": battle.LAYERS,
    "scoundrel": scoundrel.LAYERS,
    "donsol": donsol.LAYERS,
}
