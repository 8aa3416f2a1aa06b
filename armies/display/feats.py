"""Feats by name, with what each takes."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.models import EarnedFeat
from rules.feats import Feat

_WORDS = {
    Feat.SURVIVOR: (pgettext_lazy("feat", "Survivor"), _("Win Battle of Cards.")),
    Feat.SCOUNDREL: (pgettext_lazy("feat", "Old scoundrel"), _("Win Scoundrel.")),
    Feat.DONSOL: (pgettext_lazy("feat", "Out of the dungeon"), _("Win Donsol.")),
    Feat.LAST_BREATH: (pgettext_lazy("feat", "Last breath"), _("Win after falling to 1 health.")),
    Feat.LONG_BLADE: (
        pgettext_lazy("feat", "Long blade"),
        _("Strike eight monsters with one weapon, and win."),
    ),
    Feat.STAIRCASE: (
        pgettext_lazy("feat", "Staircase"),
        _("Strike five monsters in a row, each one less than the last, and win."),
    ),
    Feat.UNBROKEN: (
        pgettext_lazy("feat", "Unbroken"),
        _("Win Battle of Cards or Donsol without breaking a weapon."),
    ),
    Feat.NOT_A_DROP: (
        pgettext_lazy("feat", "Not a drop spilt"),
        _("Win with every health card healing in full."),
    ),
    Feat.NO_RETREAT: (pgettext_lazy("feat", "No retreat"), _("Win with three skips at most.")),
    Feat.STEADY_HEART: (
        pgettext_lazy("feat", "Steady heart"),
        _("Win without falling below 6 health."),
    ),
    Feat.WHOLE_AGAIN: (pgettext_lazy("feat", "Whole again"), _("Win at full health.")),
    Feat.PERFECT_GAME: (
        pgettext_lazy("feat", "Perfect game"),
        _("Reach the highest score that the rules allow."),
    ),
    Feat.KEEN_EYE: (
        pgettext_lazy("feat", "Keen eye"),
        _("Solve a puzzle of grade 3 or more at the first try."),
    ),
    Feat.CLEAR_SIGHT: (
        pgettext_lazy("feat", "Clear sight"),
        _("Solve a puzzle of grade 5 at the first try."),
    ),
    Feat.RIGHT_TOOL: (
        pgettext_lazy("feat", "The right tool"),
        _("Win where armor counts, with a main type that has a bonus against the enemy's."),
    ),
    Feat.HELD_THE_GATE: (pgettext_lazy("feat", "Held the gate"), _("Win a battle in defence.")),
    Feat.OUTNUMBERED: (
        pgettext_lazy("feat", "Outnumbered"),
        _("Beat an army with three warriors to every two of yours."),
    ),
    Feat.GIANT_SLAYER: (
        pgettext_lazy("feat", "Giant slayer"),
        _("Beat an army that costs one and a half times as much as yours."),
    ),
    Feat.TURNED_TIDE: (
        pgettext_lazy("feat", "Turned tide"),
        _("Win after losing a quarter of your warriors, and more than the enemy had."),
    ),
    Feat.BLACK_SKY: (
        pgettext_lazy("feat", "Black sky"),
        _("Put the enemy to flight with the volley alone."),
    ),
    Feat.BLOODLESS: (
        pgettext_lazy("feat", "Bloodless"),
        _("Win a Tactical battle without losing a warrior."),
    ),
    Feat.THREE_GATES: (pgettext_lazy("feat", "Three gates"), _("Win the March.")),
    Feat.UNDEFEATED: (pgettext_lazy("feat", "Undefeated"), _("Win the March without a defeat.")),
    Feat.VETERAN: (pgettext_lazy("feat", "Veteran"), _("Win the March on level 5 or above.")),
    Feat.END_OF_THE_ROAD: (
        pgettext_lazy("feat", "End of the road"),
        _("Win the March on level 10."),
    ),
}


class ShownFeat(NamedTuple):
    key: str
    name: str
    task: str
    earned_at: datetime | None


def show_feats(earned: Iterable[EarnedFeat]) -> list[ShownFeat]:
    """Every feat, earned or not."""
    dates = {each.feat: each.earned_at for each in earned}
    return [
        ShownFeat(feat, str(_WORDS[feat][0]), str(_WORDS[feat][1]), dates.get(feat))
        for feat in Feat
    ]
