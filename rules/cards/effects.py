"""What taking one card does to the player."""

from dataclasses import dataclass
from enum import StrEnum

from rules.cards.deck import Card, Role
from rules.cards.rulesets import RuleSet


@dataclass(frozen=True, slots=True)
class Weapon:
    card: Card
    value: int
    #: The greatest monster it can still be used on; None until its first fight.
    limit: int | None = None
    last_victim: Card | None = None


class Event(StrEnum):
    HEALED = "healed"
    WASTED = "wasted"
    ARMED = "armed"
    STRUCK = "struck"
    BARE_HANDED = "bare"
    WEAPON_BROKE = "broke"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Effect:
    event: Event
    health_change: int
    #: The weapon in hand afterwards.
    weapon: Weapon | None


def take(
    rules: RuleSet, card: Card, *, health: int, weapon: Weapon | None, sated: bool, bare: bool
) -> Effect:
    value = rules.values[card]
    if card.role is Role.WEAPON:
        return Effect(Event.ARMED, 0, Weapon(card, value))
    if card.role is Role.HEALTH:
        if sated:
            return Effect(Event.WASTED, 0, weapon)
        return Effect(Event.HEALED, min(value, rules.max_health - health), weapon)
    if weapon is None or bare:
        return Effect(Event.BARE_HANDED, -value, weapon)
    if weapon.limit is None or value <= weapon.limit:
        worn = Weapon(weapon.card, weapon.value, value - rules.limit_drop, card)
        return Effect(Event.STRUCK, min(0, weapon.value - value), worn)
    if rules.weapons_break:
        return Effect(Event.WEAPON_BROKE, -value, None)
    return Effect(Event.BARE_HANDED, -value, weapon)
