"""Why a move is advised. Each reason is a fact about the coach's plan for the turn."""

from collections.abc import Sequence
from enum import StrEnum

from rules.cards.coach.view import View
from rules.cards.deck import Card, Role
from rules.cards.effects import Event, take
from rules.cards.moves import Move
from rules.cards.rulesets import Waste


class Reason(StrEnum):
    #: The place of every card left is known, and this move starts a line that wins.
    SURE_WIN = "sure_win"
    #: The coach finds no way to survive. That is not a proof that there is none.
    NO_WIN_FOUND = "no_win_found"
    #: Skip: every way to play out this table is fatal.
    SKIP_DEADLY = "skip_deadly"
    #: Skip: this table would cost health however it is played, and is better met later.
    SKIP_COSTLY = "skip_costly"
    #: Skip: this table could be played without losing health, but its cards are worth more later.
    SKIP_TO_SAVE = "skip_to_save"
    #: The player has no weapon, or a weaker one than this.
    STRONGER_WEAPON = "stronger_weapon"
    #: This weapon is no stronger, but it has no limit, while the one in hand is worn.
    FRESH_WEAPON = "fresh_weapon"
    #: This card restores health now.
    HEAL = "heal"
    #: Strike this monster first: the weapon can then still strike a next one this turn.
    STRONGEST_FIRST = "strongest_first"
    #: Get one more blow from the weapon in hand before replacing it this turn.
    STRIKE_BEFORE_SWAP = "strike_before_swap"
    #: The weapon absorbs some or all of this monster's damage.
    WEAPON_ABSORBS = "weapon_absorbs"
    #: Fight this monster without the weapon (in hand, or about to be taken), so as not to wear it.
    SPARE_WEAPON = "spare_weapon"
    #: Take this damage first, so that the health card taken afterwards restores more.
    FIGHT_BEFORE_HEALING = "fight_before_healing"
    #: The card gains nothing in itself, but of the ways to go on this leaves the best chance.
    LEAST_HARM = "least_harm"


def reason_to_skip(health: int, health_if_played: Sequence[int]) -> Reason:
    """`health_if_played` is the health left by each way to survive the table without a skip."""
    if not health_if_played:
        return Reason.SKIP_DEADLY
    return Reason.SKIP_COSTLY if max(health_if_played) < health else Reason.SKIP_TO_SAVE


def reason_to_take(view: View, card: Card, bare: bool, later: Sequence[Move]) -> Reason:
    """`later` is the rest of the plan for this turn."""
    effect = take(
        view.rules, card, health=view.health, weapon=view.weapon, sated=view.sated, bare=bare
    )
    if card.role is Role.HEALTH:
        return Reason.HEAL if effect.health_change else Reason.LEAST_HARM
    if card.role is Role.WEAPON:
        return _reason_to_arm(view, card)
    if bare:
        return Reason.SPARE_WEAPON
    next_cards = [move.card for move in later if move.card and not move.bare]
    if effect.event is Event.STRUCK:
        return _reason_to_strike(view, card, next_cards)
    return _reason_to_suffer(view, next_cards)


def _reason_to_arm(view: View, card: Card) -> Reason:
    if view.weapon is None or view.rules.values[card] > view.weapon.value:
        return Reason.STRONGER_WEAPON
    return Reason.LEAST_HARM if view.weapon.limit is None else Reason.FRESH_WEAPON


def _reason_to_strike(view: View, monster: Card, next_cards: Sequence[Card]) -> Reason:
    values = view.rules.values
    for card in next_cards:
        if card.role is Role.WEAPON:
            return Reason.STRIKE_BEFORE_SWAP
        if card.role is Role.MONSTER and values[card] < values[monster]:
            return Reason.STRONGEST_FIRST
    return Reason.WEAPON_ABSORBS


def _reason_to_suffer(view: View, next_cards: Sequence[Card]) -> Reason:
    if any(card.role is Role.WEAPON for card in next_cards):
        return Reason.SPARE_WEAPON
    rules = view.rules
    healing = [rules.values[card] for card in next_cards if card.role is Role.HEALTH]
    can_heal = not (view.sated and rules.waste is Waste.AFTER_FIRST_OF_TURN)
    if can_heal and healing and healing[0] > rules.max_health - view.health:
        return Reason.FIGHT_BEFORE_HEALING
    return Reason.LEAST_HARM
