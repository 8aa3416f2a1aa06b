"""The balance lab: every unit type against every other, and what stands out."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from itertools import permutations, product
from math import comb
from statistics import fmean

from battles.forecast.engine import odds_of
from rules.war import MAX_WARRIORS, Army, BattleRules, Unit
from rules.war.blows import blow_table

#: The size of the smaller army. Far larger ones would turn every slight edge into a certainty.
DUEL_SIZE = 50
#: Seconds of work for one table of Tactical duels, and the margin at which a duel needs no more.
_BUDGET, _MARGIN = 0.5, 0.02
#: A type beats another when its share of wins is at least this, well clear of noise.
_CLEAR_WIN = 0.6
_EVEN = 0.5
#: A type is balanced while its worth over all rule sets is this near to even.
_LEEWAY = 0.15


class Basis(StrEnum):
    #: The dearer type fields `DUEL_SIZE` warriors, and the other what the same gold buys.
    GOLD = "gold"
    #: Both field `DUEL_SIZE` warriors.
    NUMBERS = "numbers"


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


@dataclass(frozen=True, slots=True)
class Study:
    #: The unit keys, in the order of the unit table.
    keys: tuple[str, ...]
    _shares: Mapping[tuple[BattleRules, Basis, str, str], float]
    findings: tuple[Finding, ...] = ()

    def wins(self, rules: BattleRules, basis: Basis, row_key: str, column_key: str) -> float:
        """The row type's share of wins against the column type, with draws as half."""
        return self._shares.get((rules, basis, row_key, column_key), _EVEN)

    def worth(self, rules: BattleRules, key: str) -> float:
        """The type's mean share of wins against the others for equal gold."""
        return fmean(_against_others(self, rules, key) or [_EVEN])

    def worth_buying(self, rules: BattleRules, key: str) -> bool:
        return self.worth(rules, key) >= _EVEN

    def best_buy(self, rules: BattleRules) -> str:
        return max(self.keys, key=lambda key: self.worth(rules, key))


def study(prices: Mapping[Unit, int]) -> Study:
    if not prices or min(prices.values()) < 1:
        raise ValueError("a study needs at least one unit type, and prices of at least 1")
    units = sorted(prices, key=_place)
    shares = {
        (rules, basis, unit.key, rival.key): _share(rules, basis, unit, rival, prices)
        for rules, basis, (unit, rival) in product(BattleRules, Basis, permutations(units, 2))
    }
    result = Study(tuple(unit.key for unit in units), shares)
    return replace(result, findings=(*_price_findings(result), *_harmless_pairs(units)))


def balanced_price(
    unit: Unit, prices: Mapping[Unit, int], before: Mapping[Unit, int], dearest: int
) -> int | None:
    """The price at which the type is as good a buy as it was `before` it was edited.

    A new type, or one that was out of balance, is made to win half of its duels instead.
    None where no price up to `dearest` does it.
    """
    was = next((_overall_worth(each, before) for each in before if each.key == unit.key), _EVEN)
    wanted = was if abs(was - _EVEN) <= _LEEWAY else _EVEN

    @cache
    def excess(price: int) -> float:
        return _overall_worth(unit, {**prices, unit: price}) - wanted

    # Doubling first keeps the search away from prices at which vast armies would duel.
    high = min(dearest, min(prices.values()))
    while high < dearest and excess(high) > 0:
        high = min(dearest, 2 * high)
    price = bisect_left(range(high), True, lo=1, key=lambda price: excess(price) <= 0)
    price = min(price, max(1, price - 1), key=lambda price: abs(excess(price)))
    return price if len(prices) > 1 and abs(excess(price)) <= _LEEWAY else None


def duel_army(basis: Basis, unit: Unit, price: int, rival_price: int) -> Army:
    if basis is Basis.NUMBERS:
        return Army.of({unit: DUEL_SIZE})
    gold = DUEL_SIZE * max(price, rival_price)
    return Army.of({unit: min(round(gold / price), MAX_WARRIORS)})


def _place(unit: Unit) -> tuple[int, str]:
    return unit.position, unit.key


def _overall_worth(unit: Unit, prices: Mapping[Unit, int]) -> float:
    duels = product(BattleRules, [rival for rival in prices if rival != unit])
    shares = [_share(rules, Basis.GOLD, unit, rival, prices) for rules, rival in duels]
    return fmean(shares or [_EVEN])


def _share(
    rules: BattleRules, basis: Basis, unit: Unit, rival: Unit, prices: Mapping[Unit, int]
) -> float:
    """No rule set favours the attacker, so one duel serves both types."""
    if _place(unit) > _place(rival):
        return 1 - _share(rules, basis, rival, unit, prices)
    ours = duel_army(basis, unit, prices[unit], prices[rival])
    theirs = duel_army(basis, rival, prices[rival], prices[unit])
    return _duel(rules, ours, theirs, _BUDGET / comb(len(prices), 2))


# A change to one type leaves the other types' duels as they were, and the next study finds them.
@lru_cache(maxsize=4096)
def _duel(rules: BattleRules, army: Army, rival: Army, budget: float) -> float:
    odds = odds_of(rules, army, rival, _MARGIN, budget)
    return odds.attacker.wins + odds.draws / 2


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
