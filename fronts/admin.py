"""Wars and tournaments. No plan is shown here: the staff play too."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.moderation import ReasonForm
from armies.admin.actions import RowAction, RowActionsAdmin
from armies.admin.base import RecordAdmin
from fronts.display.wars import WarSummary
from fronts.models import Entry, Tournament, War
from fronts.services.moderation import strike_entry
from rules.war import Side


@admin.register(War)
class WarAdmin(RecordAdmin):
    list_display = ("opened_at", "challenger", "opponent", "outcome")
    list_filter = ("lord", "winner")
    search_fields = ("first__username_key", "second__username_key")
    fields = (*list_display, "fought_at", "army")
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
    list_display = ("day", "army", "plans", "settled_at", "link")
    fields = (*list_display, "everyone_met")
    view_on_site = False

    @admin.display(description=_("plans"))
    def plans(self, tournament: Tournament) -> int:
        return tournament.size or tournament.entries.count()

    @admin.display(description=_("on the site"))
    def link(self, tournament: Tournament) -> str:
        return format_html('<a href="{}">{}</a>', tournament.get_absolute_url(), _("Open the page"))


class Strike(RowAction):
    slug, title, form_class = "strike", _("Strike the entry"), ReasonForm
    explanation = _(
        "Before midnight the plan won't play, and its commander can't enter another. Afterwards it "
        "leaves the table and its points leave the season; a prize that was paid stays paid."
    )

    @staticmethod
    def applies_to(row: Any) -> bool:
        return not row.struck_for

    def perform(self, **answers: Any) -> str:
        strike_entry(self.row, answers["reason"])
        return _("The entry is struck: %(reason)s") % answers


class Restore(RowAction):
    slug, title = "restore", _("Restore the entry")
    explanation = _("The plan returns to its tournament, and its points to the season.")

    @staticmethod
    def applies_to(row: Any) -> bool:
        return bool(row.struck_for)

    def perform(self, **answers: Any) -> str:
        strike_entry(self.row, reason="")
        return str(_("The entry is restored."))


@admin.register(Entry)
class EntryAdmin(RowActionsAdmin, RecordAdmin):
    row_actions = (Strike, Restore)
    list_display = fields = ("who", "day", "result", "struck_for")
    list_select_related = ("commander",)
    search_fields = ("commander__username_key",)
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return Entry.objects.exclude(commander=None).defer("plan")

    @admin.display(description=_("player"))
    def who(self, entry: Entry) -> str:
        return str(entry.commander)

    @admin.display(description=_("day"))
    def day(self, entry: Entry) -> str:
        return date_format(entry.tournament_id)

    @admin.display(description=_("Place"))
    def result(self, entry: Entry) -> int | None:
        return entry.place
