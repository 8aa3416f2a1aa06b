"""What a change of the game settings would take from players."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from armies.models import Commander, GameSettings
from heroes_lib.numbers import format_number

_LESS_INCOME = gettext_lazy("Players will get less income.")
_LESS_PAY = gettext_lazy("Wins will pay less.")
_FEWER_SHIELDS = gettext_lazy("Players will be shielded less.")
_NO_BATTLES = gettext_lazy("Nobody can attack under this rule set.")
_NO_DEALS = gettext_lazy("No new games are dealt under this rule set.")
#: What follows when a number is lowered or a switch turned off.
_WHEN_LOWERED = {
    "gold_per_hour": _LESS_INCOME,
    "gold_cap": _LESS_INCOME,
    "militia_size": gettext_lazy("A commander with no army will get fewer warriors."),
    "loot_percent": _LESS_PAY,
    "most_loot": _LESS_PAY,
    "star_prize": _LESS_PAY,
    "fair_fights_per_day": _LESS_PAY,
    "gold_per_card_point": _LESS_PAY,
    "paid_card_wins_per_day": _LESS_PAY,
    "first_prize": _LESS_PAY,
    "second_prize": _LESS_PAY,
    "third_prize": _LESS_PAY,
    "wounded_hours": _FEWER_SHIELDS,
    "wars_enabled": gettext_lazy("No plan can be sealed, even in a war that has begun."),
    "march_enabled": gettext_lazy("No new March can be started."),
    "basic_enabled": _NO_BATTLES,
    "armored_enabled": _NO_BATTLES,
    "tactical_enabled": _NO_BATTLES,
    "cards_battle_enabled": _NO_DEALS,
    "cards_scoundrel_enabled": _NO_DEALS,
    "cards_donsol_enabled": _NO_DEALS,
}
_WHEN_RAISED = {
    "least_army": gettext_lazy("Fewer fights will count, and fewer defeats will raise a shield."),
    "wounded_hours": gettext_lazy("The wounded will come back later."),
}


def losses_from(before: GameSettings, changes: Mapping[str, Any]) -> list[str]:
    after, losses = copy(before), []
    for name, new in changes.items():
        setattr(after, name, new)
        if consequence := _consequence(name, old := getattr(before, name), new):
            label = capfirst(getattr(before._meta.get_field(name), "verbose_name", name))
            losses.append(f"{label}: {_shown(old)} → {_shown(new)}. {consequence}")
    return _uncollected_gold_lost(before, after) + losses


def _consequence(name: str, old: int, new: int) -> str:
    if name == "lost_defences_for_shield":
        return str(_FEWER_SHIELDS) if old and (new > old or not new) else ""
    return str((_WHEN_LOWERED if new < old else _WHEN_RAISED).get(name, ""))


def _shown(value: int) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return format_number(value)


def _uncollected_gold_lost(before: GameSettings, after: GameSettings) -> list[str]:
    """Income is worked out when it is collected, by the settings of that moment."""
    old, new, now = before.income, after.income, timezone.now()
    if old == new:
        return []
    purses = Commander.objects.filter(ladder_rank=None).values_list("gold", "income_counted_at")
    drops = (old.purse(*each, now).gold - new.purse(*each, now).gold for each in purses.iterator())
    if not (lost := [drop for drop in drops if drop > 0]):
        return []
    text = ngettext(
        "%(count)s player at once loses income that they can see now: %(gold)s gold.",
        "%(count)s players at once lose income that they can see now: %(gold)s gold in all.",
        len(lost),
    )
    return [text % {"count": format_number(len(lost)), "gold": format_number(sum(lost))}]
