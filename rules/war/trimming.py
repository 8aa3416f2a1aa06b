"""Cutting a party down to a price. static/js/attack.js does the same in the browser."""

from collections.abc import Mapping

from rules.war.recruiting import Prices, price_of
from rules.war.units import Unit


def trimmed(counts: Mapping[Unit, int], budget: int, prices: Prices) -> dict[Unit, int]:
    """In the same proportions, with what rounding leaves of the budget spent as well."""
    if (price := price_of(counts, prices)) <= budget:
        return dict(counts)
    kept = {unit: count * budget // price for unit, count in counts.items()}
    for unit in counts:
        left = budget - price_of(kept, prices)
        kept[unit] += min(counts[unit] - kept[unit], left // prices[unit])
    return kept


def fitted(
    chosen: Mapping[Unit, int], army: Mapping[Unit, int], budget: int, prices: Prices
) -> dict[Unit, int]:
    """Trims those chosen or, if the budget has room for more, all of the army of their types."""
    types = [unit for unit, count in chosen.items() if count] or list(army)
    if price_of(chosen, prices) + min(prices[unit] for unit in types) <= budget:
        chosen = {unit: count if unit in types else 0 for unit, count in army.items()}
    return trimmed(chosen, budget, prices)
