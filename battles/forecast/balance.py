"""The balance lab: every unit type against every other, and what stands out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations, permutations, product
from statistics import fmean

from battles.forecast.duels import Basis, duel, duel_army
from rules.war import BattleRules, Unit
from rules.war.blows import blow_table

__all__ = ["Basis", "Finding", "FindingKind", "Study", "study"]

#: Seconds of work for the runs of a whole study.
_BUDGET = 0.6
#: A type beats another when its share of wins is at least this, well clear of noise.
_CLEAR_WIN = 0.6
_EVEN = 0.5


class FindingKind(StrEnum):
    #: For equal gold under `rules`, `unit` wins at least 60% against each other type.
    BEATS_ALL = "beats_all"
    #: For equal gold under `rules`, `unit` wins at most 40% against each other type.
    LOSES_TO_ALL = "loses_to_all"
    #: `unit` is the best buy under all three rule sets.
    BEST_BUY_EVERYWHERE = "best_buy_everywhere"
    #: Under every rule set, `unit` wins less than half of its battles for equal gold.
    WORTH_BUYING_NOWHERE = "worth_buying_nowhere"
    #: Where armor counts (Armored and Tactical), no roll of `unit` does any damage to `other`.
    CANNOT_HURT = "cannot_hurt"


@dataclass(frozen=True, slots=True)
class Finding:
    kind: FindingKind
    unit: str
    rules: BattleRules | None = None
    other: str | None = None


_Matrix = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, slots=True)
class Study:
    #: The unit keys, in the order of the unit table.
    keys: tuple[str, ...]
    _matrices: tuple[tuple[tuple[BattleRules, Basis], _Matrix], ...]
    findings: tuple[Finding, ...] = ()

    def wins(self, rules: BattleRules, basis: Basis, row_key: str, column_key: str) -> float:
        """The row type's share of wins against the column type, with draws as half."""
        matrix = next(matrix for name, matrix in self._matrices if name == (rules, basis))
        return matrix[self.keys.index(row_key)][self.keys.index(column_key)]

    def worth(self, rules: BattleRules, key: str) -> float:
        """The type's mean share of wins against the others for equal gold."""
        return fmean(_against_others(self, rules, key) or [_EVEN])

    def worth_buying(self, rules: BattleRules, key: str) -> bool:
        return self.worth(rules, key) >= _EVEN

    def best_buy(self, rules: BattleRules) -> str:
        return max(self.keys, key=lambda key: self.worth(rules, key))


def study(prices: Mapping[Unit, int], seed: int = 0) -> Study:
    if not prices or min(prices.values()) < 1:
        raise ValueError("a study needs at least one unit type, and prices of at least 1")
    units = sorted(prices, key=lambda unit: (unit.position, unit.key))
    names = list(product(BattleRules, Basis))
    matrices = [_matrix(*name, units, prices, _BUDGET / len(names), seed) for name in names]
    result = Study(tuple(unit.key for unit in units), tuple(zip(names, matrices, strict=True)))
    return replace(result, findings=(*_price_findings(result), *_harmless_pairs(units)))


def _matrix(
    rules: BattleRules,
    basis: Basis,
    units: list[Unit],
    prices: Mapping[Unit, int],
    budget: float,
    seed: int,
) -> _Matrix:
    shares = [[_EVEN] * len(units) for _ in units]
    pairs = list(combinations(enumerate(units), 2))
    for (row, unit), (column, rival) in pairs:
        ours = duel_army(basis, unit, prices[unit], prices[rival])
        theirs = duel_army(basis, rival, prices[rival], prices[unit])
        shares[row][column] = duel(rules, ours, theirs, budget / len(pairs), seed)
        shares[column][row] = 1 - shares[row][column]
    return tuple(map(tuple, shares))


def _against_others(result: Study, rules: BattleRules, key: str) -> list[float]:
    return [result.wins(rules, Basis.GOLD, key, other) for other in result.keys if other != key]


def _price_findings(result: Study) -> Iterator[Finding]:
    if len(result.keys) == 1:
        return
    best_buys = {result.best_buy(rules) for rules in BattleRules}
    for key in result.keys:
        if best_buys == {key}:
            yield Finding(FindingKind.BEST_BUY_EVERYWHERE, key)
        if not any(result.worth_buying(rules, key) for rules in BattleRules):
            yield Finding(FindingKind.WORTH_BUYING_NOWHERE, key)
        for rules in BattleRules:
            shares = _against_others(result, rules, key)
            if min(shares) >= _CLEAR_WIN:
                yield Finding(FindingKind.BEATS_ALL, key, rules)
            if max(shares) <= 1 - _CLEAR_WIN:
                yield Finding(FindingKind.LOSES_TO_ALL, key, rules)


def _harmless_pairs(units: list[Unit]) -> Iterator[Finding]:
    for striker, target in permutations(units, 2):
        if not any(blow_table(striker, target)):
            yield Finding(FindingKind.CANNOT_HURT, striker.key, other=target.key)
