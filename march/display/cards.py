"""A card's face, and the sentence that tells what taking it did."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from march.display.words import BANNERS, GROUNDS
from march.models import Setup
from rules.march import TURNS_PER_ACT, Band, Card, March, Recruits, Step

_DRAWN = frozenset({"archer", "axe", "spear", "sword", "cavalry"})
_GREAT_HEART = 6


class Troop(NamedTuple):
    figure: str
    name: str
    size: int


class Face(NamedTuple):
    #: `band`, `recruits` or `heart`.
    kind: str
    value: int
    #: A band's ground, the recruits' type, or a heart's drawing.
    figure: str
    name: str
    troops: tuple[Troop, ...] = ()

    @property
    def sign(self) -> str:
        return f"sign-{self.figure if self.troops else self.kind}"


def face_of(setup: Setup, card: Card) -> Face:
    keys = [unit.key for unit in setup.road.units]
    if isinstance(card, Band):
        troops = tuple(
            Troop(f"band-{key if key in _DRAWN else 'other'}", setup.name_of(key), count)
            for key, count in zip(keys, card.warriors, strict=True)
            if count
        )
        return Face("band", card.value, card.ground, str(GROUNDS[card.ground].name), troops)
    if isinstance(card, Recruits):
        return Face("recruits", card.value, keys[card.company], setup.name_of(keys[card.company]))
    if card.value < _GREAT_HEART:
        return Face("heart", card.value, "heart-small", pgettext("card", "Well"))
    return Face("heart", card.value, "heart-great", pgettext("card", "Camp"))


def names_of(setup: Setup, keys: Collection[str]) -> str:
    return ", ".join(setup.name_of(unit.key) for unit in setup.road.units if unit.key in keys)


def where_of(march: March) -> str:
    words = _("Act %(act)s, the gate") if march.at_gate else _("Act %(act)s, turn %(turn)s")
    return words % {"act": march.act_number + 1, "turn": march.turns % TURNS_PER_ACT + 1}


def verdict_of(step: Step) -> str:
    """Of a fight."""
    assert step.outcome
    if not step.move.sent:
        return _("Nobody was sent")
    totals = {"ours": step.outcome.ours, "theirs": step.outcome.theirs}
    if step.outcome.won and step.outcome.ours == step.outcome.theirs:
        return _("Draw %(ours)s : %(theirs)s") % totals
    if step.outcome.won:
        is_flight = step.outcome.ours < step.outcome.theirs
        return _("The band fled") if is_flight else _("Won %(ours)s : %(theirs)s") % totals
    is_flight = step.outcome.harm == getattr(step.card, "value", 0) and any(step.outcome.dead)
    return _("Your army fled") if is_flight else _("Lost %(ours)s : %(theirs)s") % totals


def changes_of(step: Step) -> list[str]:
    """Health and warriors, with what the banners added."""
    changes = []
    if health := step.after.health - step.before.health:
        changes.append(_("%(change)s health") % {"change": _signed(health)})
    dead = sum(step.outcome.dead) if step.outcome and not step.before.rules.dead_return else 0
    joined = sum(step.after.companies) - sum(step.before.companies) + dead
    for count in filter(None, (-dead, joined)):
        text = ngettext("%(change)s warrior", "%(change)s warriors", abs(count))
        changes.append(text % {"change": _signed(count)})
    return changes


def tell(setup: Setup, step: Step) -> str:
    if step.before.offer:
        return _("You raise the banner “%(name)s”.") % {"name": BANNERS[step.move.choice].name}
    if step.card is None:
        deed = _("You skipped the turn")
    else:
        deed = verdict_of(step) if step.outcome else face_of(setup, step.card).name
    return f"{', '.join([deed, *changes_of(step)])}."


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
