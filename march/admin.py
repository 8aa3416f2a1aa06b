from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.moderation import ReasonForm
from armies.admin.actions import RowAction, RowActionsAdmin
from armies.admin.base import RecordAdmin
from march.models import Run
from march.services.moderation import restore_score, strike_score


class Strike(RowAction):
    slug, title, form_class = "strike", _("Strike the score"), ReasonForm
    explanation = _("The score leaves the March's tables.")

    @staticmethod
    def applies_to(row: Run) -> bool:
        return bool(row.finished_at) and not row.struck_for

    def perform(self, **answers: Any) -> str:
        strike_score(self.row, answers["reason"])
        return _("The score is struck: %(reason)s") % answers


class Restore(RowAction):
    slug, title = "restore", _("Restore the score")
    explanation = _("The score returns to the March's tables.")

    @staticmethod
    def applies_to(row: Run) -> bool:
        return bool(row.struck_for)

    def perform(self, **answers: Any) -> str:
        restore_score(self.row)
        return str(_("The score is restored."))


@admin.register(Run)
class RunAdmin(RowActionsAdmin, RecordAdmin):
    """Shows no road: the staff play too."""

    row_actions = (Strike, Restore)
    list_display = ("who", "level", "origin", "won", "score", "started_at", "struck_for")
    list_filter = ("origin", "level", "won")
    list_select_related = ("commander",)
    search_fields = ("commander__username_key",)
    fields = (*list_display, "gold")
    ordering = ("-id",)
    view_on_site = False

    @admin.display(description=_("player"), ordering="commander__username_key")
    def who(self, run: Run) -> str:
        return run.commander.name if run.commander else str(_("Guest"))
