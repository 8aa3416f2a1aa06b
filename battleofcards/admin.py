from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from accounts.admin.moderation import ReasonForm
from armies.admin.actions import RowAction, RowActionsAdmin
from armies.admin.base import RecordAdmin, titled
from armies.models import Commander
from battleofcards.models import CardGame
from battleofcards.queries.daily import leaderboard
from battleofcards.services.moderation import restore_score, strike_score
from heroes_lib.moments import today
from heroes_lib.numbers import format_number


class OnAGame(RowAction):
    @staticmethod
    def owner_of(row: CardGame) -> Commander | None:
        return row.player


class Strike(OnAGame):
    slug, title, form_class = "strike", _("Strike the score"), ReasonForm
    explanation = _("The score leaves the day's leaderboard, and the attempt stays used.")

    @staticmethod
    def applies_to(row: Any) -> bool:
        return row.first_attempt and row.score is not None and not row.struck_for

    def perform(self, **answers: Any) -> str:
        strike_score(self.row, answers["reason"])
        return _("The score is struck: %(reason)s") % answers


class Restore(OnAGame):
    slug, title = "restore", _("Restore the score")
    explanation = _("The score returns to the day's leaderboard.")

    @staticmethod
    def applies_to(row: Any) -> bool:
        return bool(row.struck_for)

    def perform(self, **answers: Any) -> str:
        restore_score(self.row)
        return str(_("The score is restored."))


class LeaderboardFilter(admin.SimpleListFilter):
    title = _("Daily deal")
    parameter_name = "board"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("today", _("Today's leaderboard")),
            ("yesterday", _("Yesterday's leaderboard")),
            ("struck", _("Struck scores")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[CardGame]) -> QuerySet[CardGame]:
        days = {"today": today(), "yesterday": today() - timedelta(days=1)}
        if day := days.get(self.value() or ""):
            return queryset.filter(pk__in=leaderboard(day).values("pk"))
        return queryset.exclude(struck_for="") if self.value() == "struck" else queryset


@admin.register(CardGame)
class CardGameAdmin(RowActionsAdmin, RecordAdmin):
    """Shows no deck, and no game of an open round: the staff play too."""

    row_actions = (Strike, Restore)
    list_display = ("who", "result", "rule_set", "deal", "started", "struck_for")
    list_filter = (
        LeaderboardFilter,
        ("rules", titled(_("Rules"))),
        ("status", titled(_("Outcome"))),
        ("origin", titled(_("deal"))),
    )
    list_select_related = ("player",)
    search_fields = ("player__username_key",)
    fields = (*list_display, "length", "used_hints", "paid", "link")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardGame]:
        return super().get_queryset(request).filter(is_sealed=False).defer("review", "parked_game")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("-score", "finished_at") if "board" in request.GET else ("-id",)

    @admin.display(description=_("player"), ordering="player__username_key")
    def who(self, game: CardGame) -> str:
        return game.player.name if game.player else str(_("Guest"))

    @admin.display(description=_("Score"), ordering="score")
    def result(self, game: CardGame) -> str:
        status = game.get_status_display()
        return status if game.score is None else f"{format_number(game.score)} · {status}"

    @admin.display(description=_("Rules"), ordering="rules")
    def rule_set(self, game: CardGame) -> str:
        return game.get_rules_display()

    @admin.display(description=_("deal"), ordering="origin")
    def deal(self, game: CardGame) -> str:
        return game.get_origin_display()

    @admin.display(description=_("started"), ordering="started_at")
    def started(self, game: CardGame) -> str:
        return date_format(localtime(game.started_at), "DATETIME_FORMAT")

    @admin.display(description=_("time taken"))
    def length(self, game: CardGame) -> str:
        if game.finished_at is None:
            return "—"
        return str(timedelta(seconds=round((game.finished_at - game.started_at).total_seconds())))

    @admin.display(description=_("with hints"), boolean=True)
    def used_hints(self, game: CardGame) -> bool:
        return game.hinted

    @admin.display(description=_("gold"))
    def paid(self, game: CardGame) -> int:
        return game.gold

    @admin.display(description=_("replay"))
    def link(self, game: CardGame) -> str:
        if game.finished_at is None:
            return "—"
        return format_html('<a href="{}">{}</a>', game.get_absolute_url(), _("Open on the site"))
