"""Chooses the default prices with the balance lab.

Run `python -m benchmarks.prices`. It studies every price list near a first guess, drops those at
which a type is the best buy everywhere or worth buying nowhere, and takes the one with the fewest
findings, the nearest to the guess among equals. It exits with 1 if that isn't `DEFAULT_PRICES`.
"""

import sys
from itertools import product

from battles.forecast.balance import FindingKind, Study, study
from rules.war import BattleRules
from sandbox.default_units import DEFAULT_PRICES, DEFAULT_UNITS

#: In the order of the unit table.
Prices = tuple[int, ...]

FIRST_GUESS: Prices = (10, 13, 15, 13, 19)
#: How far each price may stray from the guess.
REACH = 2
FAULTS = {FindingKind.BEST_BUY_EVERYWHERE, FindingKind.WORTH_BUYING_NOWHERE}


def study_of(prices: Prices) -> Study:
    return study(dict(zip(DEFAULT_UNITS, prices, strict=True)))


def is_balanced(result: Study) -> bool:
    return not any(finding.kind in FAULTS for finding in result.findings)


def distance(prices: Prices) -> int:
    return sum(abs(price - guess) for price, guess in zip(prices, FIRST_GUESS, strict=True))


def show(title: str, prices: Prices) -> None:
    result = study_of(prices)
    print(f"\n{title:<12}{'price':>6}" + "".join(f"{rules:>10}" for rules in BattleRules))
    for key, price in zip(result.keys, prices, strict=True):
        worths = "".join(f"{result.worth(rules, key):>10.2f}" for rules in BattleRules)
        print(f"{key:<12}{price:>6}{worths}")
    print(f"{'best buy':<18}" + "".join(f"{result.best_buy(rules):>10}" for rules in BattleRules))
    for finding in result.findings:
        print(f"  {finding.unit}: {finding.kind} ({finding.rules or finding.other or 'all'})")


def main() -> int:
    nearby = product(*(range(guess - REACH, guess + REACH + 1) for guess in FIRST_GUESS))
    studies = {prices: study_of(prices) for prices in nearby}
    balanced = [prices for prices, result in studies.items() if is_balanced(result)]
    print(f"{len(balanced):,} of {len(studies):,} price lists are balanced.")
    print("Each figure is a type's mean share of wins against the others for equal gold.")
    chosen = min(balanced, key=lambda prices: (len(studies[prices].findings), distance(prices)))
    show("First guess", FIRST_GUESS)
    show("Chosen", chosen)
    return int(chosen != DEFAULT_PRICES)


if __name__ == "__main__":
    sys.exit(main())
