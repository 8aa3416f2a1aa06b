"""Wars and tournaments, to read only. No plan is shown here: the staff play too."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from armies.admin.base import RecordAdmin
from fronts.display.wars import WarSummary
from fronts.models import Tournament, War
from rules.war import Side


@admin.register(War)
class WarAdmin(RecordAdmin):
    list_display = ("opened_at", "challenger", "opponent", "outcome")
    list_filter = ("lord", "winner")
    search_fields = ("first__username_key", "second__username_key")
    fields = (*list_display, "fought_at", "host")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[War]:
        return War.objects.for_lists()

    @admin.display(description=_("challenger"))
    def challenger(self, war: War) -> str:
        return WarSummary(war, None).name(Side.ATTACKER)

    @admin.display(description=_("opponent"))
    def opponent(self, war: War) -> str:
        if not war.lord and not war.fought_at:
            return self.get_empty_value_display()
        return WarSummary(war, None).name(Side.DEFENDER)

    @admin.display(description=_("outcome"))
    def outcome(self, war: War) -> str:
        """An open challenge has no link, as whoever holds its address may take the seat."""
        headline = WarSummary(war, None).headline
        if not war.fought_at:
            return headline
        return format_html('<a href="{}">{}</a>', war.get_absolute_url(), headline)


@admin.register(Tournament)
class TournamentAdmin(RecordAdmin):
    list_display = ("day", "host", "plans", "settled_at", "link")
    fields = (*list_display, "everyone_met")
    view_on_site = False

    @admin.display(description=_("plans"))
    def plans(self, tournament: Tournament) -> int:
        return tournament.size or tournament.entries.count()

    @admin.display(description=_("on the site"))
    def link(self, tournament: Tournament) -> str:
        return format_html('<a href="{}">{}</a>', tournament.get_absolute_url(), _("Open the page"))
