"""The names in circles, for moderators. No link, plan or deck is shown here: the staff play too."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from armies.admin.actions import RowAction, RowActionsAdmin
from armies.admin.base import RecordAdmin
from armies.models import Commander
from circles.forms import name_field
from circles.models import Circle, Member
from circles.services import moderation


class RenameForm(forms.Form):
    name = name_field(_("New name"))


class RenameMember(RowAction):
    slug, title, form_class = "rename", _("Rename for abuse"), RenameForm
    explanation = _("Nobody in the circle can change the new name.")

    def perform(self, **answers: Any) -> str:
        moderation.rename(self.row, answers["name"])
        return str(_("Renamed."))


class RenameCircle(RenameMember):
    @staticmethod
    def owner_of(row: Any) -> Commander | None:
        organiser = row.members.filter(is_organiser=True).first()
        return organiser.commander if organiser else None


class NamesAdmin(RowActionsAdmin, RecordAdmin):
    search_fields = ("name_key",)
    view_on_site = False

    @admin.display(description=_("name"), ordering="name")
    def shown_name(self, row: Circle | Member) -> str:
        return str(row)


@admin.register(Circle)
class CircleAdmin(NamesAdmin):
    list_display = ("shown_name", "opened_at", "active_at")
    fields = (*list_display, "members")
    ordering = ("-id",)
    row_actions = (RenameCircle,)

    def get_queryset(self, request: HttpRequest) -> Any:
        return Circle.objects.filter(duel=None)

    @admin.display(description=_("members of circles"))
    def members(self, circle: Circle) -> str:
        pages = (
            (reverse("admin:circles_member_change", args=[member.pk]), member)
            for member in circle.members.exclude(name="")
        )
        return format_html_join(", ", '<a href="{}">{}</a>', pages)


@admin.register(Member)
class MemberAdmin(NamesAdmin):
    list_display = fields = ("shown_name", "circle", "commander", "is_organiser", "has_left")
    list_select_related = ("circle", "commander")
    ordering = ("-id",)
    row_actions = (RenameMember,)

    def get_queryset(self, request: HttpRequest) -> Any:
        return Member.objects.exclude(name="")
