from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from armies.admin.base import RecordAdmin
from armies.admin.unit_types import UnitTypeAdmin
from armies.models import Commander, UnitType
from armies.models.ladder import ladder_words
from armies.services.moderation import name_hidden
from battles.display.balance_lab import Lab
from battles.models import Battle
from battles.services.names import hide_deleted_names, hide_old_names
from heroes_lib.text import fold, isolate
from heroes_lib.throttle import throttle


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
    fields = (*list_display, "attacker_losses", "defender_losses", "loot", "rating_change")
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
        name = battle.defender_name
        return isolate(ladder_words(name) if battle.against_computer else name)

    @admin.display(description=_("report"))
    def link(self, battle: Battle) -> str:
        return format_html('<a href="{}">{}</a>', battle.get_absolute_url(), _("Read the report"))


@admin.register(UnitType)
class UnitTypeWithLabAdmin(UnitTypeAdmin):
    change_form_template = "admin/battles/unit_type_form.html"
    change_list_template = "admin/battles/unit_type_list.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.balance_lab)
        return [
            path("lab/", view, name="armies_unittype_lab"),
            path("<id:unit_type_id>/lab/", view, name="armies_unittype_lab"),
            *super().get_urls(),
        ]

    def balance_lab(self, request: HttpRequest, unit_type_id: int | None = None) -> HttpResponse:
        """Shows the unit table as it is, or as the posted form would make it. Saves nothing."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        edited = None if unit_type_id is None else get_object_or_404(UnitType, pk=unit_type_id)
        current, proposed = UnitType.objects.by_key(), None
        context: dict[str, Any] = {"title": _("Balance lab"), "opts": self.opts}
        if request.method == "POST":
            form = context["form"] = self.get_form(request, edited)(request.POST, instance=edited)
            if form.is_valid():
                proposed = {**current, form.instance.key: form.instance}
        if proposed or (current and request.method != "POST"):
            throttle(request, "search")
            context["lab"] = Lab(current, proposed)
        return render(
            request, "admin/battles/lab.html", self.admin_site.each_context(request) | context
        )
