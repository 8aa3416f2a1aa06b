from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from armies.models import GameSettings
from heroes_lib.numbers import PercentField

_SECTIONS = (
    (_("Gold"), ("starting_gold", "gold_per_hour", "gold_cap", "militia_size")),
    (
        _("Rewards"),
        (
            "loot_percent",
            "computer_loot_percent",
            "computer_loot_per_day",
            "gold_per_card_point",
            "paid_card_wins_per_day",
        ),
    ),
    (
        _("Fair play"),
        (
            "fair_play_hours",
            "attacks_per_period",
            "lost_defences_for_shield",
            "shield_last_army",
            "newcomer_shield_hours",
        ),
    ),
    (_("Rating"), ("starting_rating", "rating_step")),
    (_("Rule sets"), ("basic_enabled", "armored_enabled", "tactical_enabled")),
)


@admin.register(GameSettings)
class GameSettingsAdmin(admin.ModelAdmin[GameSettings]):
    fieldsets = [(title, {"fields": fields}) for title, fields in _SECTIONS]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name.endswith("_percent"):
            kwargs["form_class"] = PercentField
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        GameSettings.objects.get_or_create(pk=1)
        return redirect("admin:armies_gamesettings_change", 1)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
