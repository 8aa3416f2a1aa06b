from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armies.admin.base import OneRowAdmin
from armies.admin.stamps import StampedAdmin, stamp_of
from armies.display.game_settings import losses_from
from armies.models import GameSettings
from heroes_lib.numbers import PercentField

_CARD_SWITCHES = ("cards_battle_enabled", "cards_scoundrel_enabled", "cards_donsol_enabled")
_SECTIONS = (
    (_("Gold"), ("starting_gold", "gold_per_hour", "gold_cap", "militia_size")),
    (
        _("Rewards"),
        (
            "loot_percent",
            "most_loot",
            "star_prize",
            "gold_per_card_point",
            "paid_card_wins_per_day",
        ),
    ),
    (
        _("Battles between players"),
        ("fair_fights_per_day", "least_army", "lost_defences_for_shield", "wounded_hours"),
    ),
    (_("Opponents"), ("inactive_last", "away_days")),
    (_("Rating"), ("starting_rating", "rating_step")),
    (
        _("Rule sets of battles"),
        ("basic_enabled", "armored_enabled", "tactical_enabled"),
    ),
    (_("Rule sets of the card game"), _CARD_SWITCHES),
    (_("The March"), ("march_enabled",)),
    (
        _("Three fronts"),
        ("wars_enabled", "first_prize", "second_prize", "third_prize"),
    ),
)


class GameSettingsForm(forms.ModelForm[GameSettings]):
    #: What the change would take from players, and the value of the button that accepts just that.
    losses: list[str] = []
    consent = ""

    def clean(self) -> None:
        super().clean()
        if not any(self.cleaned_data[name] for name in _CARD_SWITCHES):
            self.add_error(_CARD_SWITCHES[0], _("Leave at least one of these on."))
        if self.errors:
            return
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        self.consent = stamp_of(changes)
        if self.data.get("consent") != self.consent:
            self.losses = losses_from(self.instance, changes)
        if self.losses:
            raise ValidationError(_("Nothing is saved yet."))


@admin.register(GameSettings)
class GameSettingsAdmin(StampedAdmin, OneRowAdmin):
    form = GameSettingsForm
    change_form_template = "admin/armies/game_settings.html"

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        placed = {"id", *(name for _title, names in _SECTIONS for name in names)}
        others = [field.name for field in self.opts.fields if field.name not in placed]
        sections = [*_SECTIONS, (_("Other"), others)]
        return [(title, {"fields": names}) for title, names in sections if names]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name.endswith("_percent"):
            kwargs["form_class"] = PercentField
        return super().formfield_for_dbfield(db_field, request, **kwargs)
