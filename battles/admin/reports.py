from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.services.moderation import name_hidden
from armies.admin.base import RecordAdmin
from armies.models import Commander
from battles.models import Battle
from battles.services.names import hide_deleted_names, hide_old_names
from heroes_lib.text import fold, isolate


@receiver(name_hidden)
def hide_name_in_reports(commander: Commander, old_name: str, **kwargs: Any) -> None:
    hide_old_names(commander, old_name)


@admin.register(Battle)
class BattleAdmin(RecordAdmin):
    list_display = ("fought_at", "shown_attacker", "shown_defender", "rules", "winner", "link")
    list_filter = ("rules", "winner", "against_computer")
    search_fields = ("search_key",)
    ordering = ("-id",)
    actions = ("hide_deleted",)
    fields = (*list_display, "attacker_losses", "defender_losses", "stars", "loot", "rating_change")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Battle]:
        return super().get_queryset(request).defer("report")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """By the names in a report, and by those that its commanders have now."""
        found, duplicates = super().get_search_results(request, queryset, search_term)
        if key := fold(search_term):
            named = Commander.objects.filter(username_key__contains=key)
            found |= queryset.filter(Q(attacker__in=named) | Q(defender__in=named))
        return found, duplicates

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("armies.moderate")

    @admin.action(description=_("Hide the names of deleted accounts"), permissions=["hide"])
    def hide_deleted(self, request: HttpRequest, queryset: Any) -> None:
        count = hide_deleted_names(queryset)
        self.message_user(request, _("Names hidden: %(count)s.") % {"count": count})

    @admin.display(description=_("attacker"), ordering="attacker_name")
    def shown_attacker(self, battle: Battle) -> str:
        return isolate(battle.attacker_name)

    @admin.display(description=_("defender"), ordering="defender_name")
    def shown_defender(self, battle: Battle) -> str:
        return battle.shown_defender

    @admin.display(description=_("report"))
    def link(self, battle: Battle) -> str:
        return format_html('<a href="{}">{}</a>', battle.get_absolute_url(), _("Read the report"))
