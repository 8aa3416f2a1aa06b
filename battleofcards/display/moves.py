"""What a move would do, and what it did, in words. The facts all come from the rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from battleofcards.display.cards import CARD_NAMES
from heroes_lib.numbers import format_number
from rules.cards import RULE_SETS, Card, Game, Move, RuleSet, Status
from rules.cards.effects import Event, Weapon
from rules.cards.history import Step

_WEAKEST_MONSTER = 2


class Preview(NamedTuple):
    text: str
    #: "harm", "lethal", "help" or "none". It picks a style; the text says it all by itself.
    tone: str
    detail: str = ""

    @property
    def html(self) -> SafeString:
        """The strip along a card's foot."""
        return format_html(
            '<span class="preview {}"><b>{}</b> <small>{}</small></span>',
            self.tone,
            self.text,
            self.detail,
        )


def card_label(rules: RuleSet, card: Card) -> str:
    label = pgettext("a card and its value", "%(name)s %(value)s").replace(" ", "\u00a0")
    return label % {"name": CARD_NAMES[str(card)], "value": rules.values[card]}


def move_label(rules: RuleSet, move: Move) -> str:
    if move.card is None:
        return _("Skip")
    label = card_label(rules, move.card)
    return _("%(card)s, bare-handed") % {"card": label} if move.bare else label


def preview(game: Game, move: Move) -> Preview:
    effect = game.effect(move)
    change = format_number(effect.health_change, signed=True)
    if game.health + effect.health_change <= 0:
        return Preview(_("lethal, %(change)s") % {"change": change}, "lethal")
    match effect.event:
        case Event.WASTED:
            return Preview(_("wasted"), "none")
        case Event.HEALED:
            return (
                Preview(change, "help")
                if effect.health_change
                else Preview(_("already full"), "none")
            )
        case Event.ARMED if game.weapon:
            return Preview(_("replaces your %(value)s") % {"value": game.weapon.value}, "help")
        case Event.ARMED:
            return Preview(_("arms you"), "help")
        case Event.WEAPON_BROKE:
            return Preview(_("weapon breaks, %(change)s") % {"change": change}, "harm")
        case Event.STRUCK if effect.weapon:
            limit = _("then limit %(limit)s") % {"limit": effect.weapon.limit}
            if effect.health_change:
                return Preview(change, "harm", limit)
            return Preview(_("no damage"), "help", limit)
    return Preview(change, "harm", _("above the limit") if game.weapon and not move.bare else "")


def tell(steps: Iterable[Step]) -> list[str]:
    language = get_language()
    return [
        _sentence(
            language,
            step.before.rules.key,
            step.move,
            step.effect.event,
            step.effect.health_change,
            fatal=step.after.status is Status.DEAD,
        )
        for step in steps
    ]


@lru_cache(maxsize=8192)
def _sentence(
    language: str, rules: str, move: Move, event: Event, health_change: int, *, fatal: bool
) -> str:
    """Remembered, and escaped already, as the whole log is told again after every move."""
    if move.card is None:
        return escape(_("You skip: the table goes under the deck."))
    sentence = {
        Event.HEALED: _("%(card)s: %(change)s health."),
        Event.WASTED: _("%(card)s: wasted, too soon after the last health card."),
        Event.ARMED: _("%(card)s is your weapon now."),
        Event.STRUCK: _("%(card)s falls to your weapon: %(change)s health."),
        Event.BARE_HANDED: _("%(card)s, bare-handed: %(change)s health."),
        Event.WEAPON_BROKE: _("%(card)s breaks your weapon: %(change)s health."),
    }[event]
    if fatal:
        sentence = _("%(card)s deals the fatal blow: %(change)s health.")
    elif not health_change and event is Event.STRUCK:
        sentence = _("%(card)s falls to your weapon, and you are unhurt.")
    elif not health_change and event is Event.HEALED:
        sentence = _("%(card)s: your health is full already.")
    change = format_number(health_change, signed=True)
    return escape(sentence % {"card": card_label(RULE_SETS[rules], move.card), "change": change})


def prompt(game: Game) -> str:
    count = game.left_to_take
    return ngettext("Take %(count)s card.", "Take %(count)s cards.", count) % {"count": count}


def describe_weapon(rules: RuleSet, weapon: Weapon | None) -> tuple[str, str]:
    """What is in hand, and what it can still do."""
    if weapon is None:
        return _("No weapon"), _("Monsters hit in full.")
    if weapon.limit is None:
        limit = _("No limit yet: it takes any monster.")
    elif weapon.limit < _WEAKEST_MONSTER:
        limit = _("Limit %(limit)s: worn out, any monster breaks it.")
    elif rules.weapons_break:
        limit = _("Limit %(limit)s: a greater monster breaks it.")
    else:
        limit = _("Limit %(limit)s: no use on a greater monster.")
    return card_label(rules, weapon.card), limit % {"limit": weapon.limit}


def speak_state(game: Game, weapon: str, dealt: tuple[Card, ...]) -> str:
    """For a screen reader: what a sighted player sees change after a move."""
    sentences = [_("Health %(health)s.") % {"health": game.health}, weapon]
    if dealt:
        cards = ", ".join(card_label(game.rules, card) for card in game.table)
        sentences.append(_("On the table: %(cards)s.") % {"cards": cards})
    return " ".join(sentences)
