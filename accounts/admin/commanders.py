from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import CASCADE, ManyToOneRel
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.admin.moderation import Ban, ChangeGold, LiftBan, Rename
from armies.admin.actions import RowActionsAdmin
from armies.admin.base import FoldedSearchAdmin, titled
from armies.admin.stamps import StampedAdmin
from armies.models import Commander
from heroes_lib.text import NameField

# The two roles are boxes on a commander's page.
admin.site.unregister(Group)

_STANDING = ("is_active", "banned_for", "is_moderator", "is_superuser")


class CommanderCreationForm(AdminUserCreationForm[Commander]):
    class Meta:
        model = Commander
        fields = ("username",)
        field_classes = {"username": NameField}


class CommanderChangeForm(UserChangeForm[Commander]):
    class Meta:
        model = Commander
        fields = ("username",)
        field_classes = {"username": NameField}
        labels = {"is_active": _("Can sign in"), "is_superuser": _("Admin")}
        help_texts = {
            "username": _("Old reports keep the old name. To hide it, use “Rename for abuse”."),
            "is_active": _("Clearing this bans the player."),
            "banned_for": _("The player will see it."),
            "is_superuser": _("Can do everything here."),
        }


@admin.register(Commander)
class CommanderAdmin(StampedAdmin, RowActionsAdmin, FoldedSearchAdmin, UserAdmin[Commander]):
    form = CommanderChangeForm
    add_form = CommanderCreationForm
    row_actions = (Ban, LiftBan, Rename, ChangeGold)
    list_display = ("shown_name", "role", "rating", "gold", "date_joined")
    list_filter = (
        ("is_active", titled(_("Can sign in"), admin.BooleanFieldListFilter)),
        ("is_staff", titled(_("Admin or moderator"), admin.BooleanFieldListFilter)),
        ("ladder_rank", admin.EmptyFieldListFilter),
    )
    ordering = ("-id",)
    filter_horizontal = ()
    readonly_fields = ("gold", "rating", "shielded_until", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "last_login", "date_joined")}),
        (_("In the game"), {"fields": ("gold", "rating", "shielded_until")}),
        (_("Permissions"), {"fields": _STANDING}),
    )

    @admin.display(description=_("name"), ordering="username")
    def shown_name(self, commander: Commander) -> str:
        return commander.name

    @admin.display(description=_("role"))
    def role(self, commander: Commander) -> str:
        roles = (
            (commander.is_computer, _("computer")),
            (not commander.is_active, _("banned")),
            (commander.is_superuser, _("admin")),
            (commander.is_moderator, _("moderator")),
        )
        return str(next((words for holds, words in roles if holds), _("player")))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """A moderator sees neither the password's details nor the email address."""
        if obj and not self.has_change_permission(request):
            return [(None, {"fields": ("shown_name", "role", "banned_for", "date_joined")})]
        return super().get_fieldsets(request, obj)

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return (
            ("username_key", "email") if self.has_change_permission(request) else ("username_key",)
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """Nobody can ban or demote themselves, so the site always keeps an admin."""
        return (*self.readonly_fields, *(_STANDING if obj == request.user else ()))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        spared = obj is not None and (obj == request.user or obj.is_computer)
        return not spared and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, as listing a keen player's every game and report takes seconds."""
        spared = {each.name for each in objs if not self.has_delete_permission(request, each)}
        counts = {self.opts.verbose_name_plural: len(objs)}
        for relation in self.opts.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel) and relation.on_delete is CASCADE:
                model = relation.related_model
                rows = model._default_manager.filter(**{f"{relation.field.name}__in": objs})
                if self.admin_site.is_registered(model) and (count := rows.count()):
                    counts[model._meta.verbose_name_plural] = count
        return [each.name for each in objs], counts, spared, []

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if {"is_moderator", "is_superuser"} & set(form.changed_data):
            obj.is_staff = obj.is_moderator or obj.is_superuser
        if obj.is_active:
            obj.banned_for = ""
        super().save_model(request, obj, form, change)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        rung = self._rung_page(request, object_id)
        return rung or super().change_view(request, object_id, *args, **kwargs)

    @transaction.atomic
    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        return self._rung_page(request, id) or super().user_change_password(request, id, form_url)

    def _rung_page(self, request: HttpRequest, object_id: str) -> HttpResponse | None:
        """A computer commander has a form of its own, and no password."""
        commander = self.get_object(request, object_id)
        if commander and commander.is_computer and self.has_change_permission(request):
            return redirect("admin:armies_rung_change", commander.pk)
        return None
