from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armies.admin.base import FoldedSearchAdmin, RecordAdmin
from armies.models import Commander, LedgerEntry
from heroes_lib.text import NameField

# The site has admins and players, and no roles in between.
admin.site.unregister(Group)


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


@admin.register(Commander)
class CommanderAdmin(FoldedSearchAdmin, UserAdmin[Commander]):
    form = CommanderChangeForm
    add_form = CommanderCreationForm
    list_display = ("shown_name", "rating", "gold", "ladder_rank", "date_joined", "is_active")
    list_filter = (("ladder_rank", admin.EmptyFieldListFilter), "is_staff", "is_active")
    search_fields = ("username_key", "email")
    filter_horizontal = ()
    readonly_fields = ("gold", "rating", "shielded_until", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "last_login", "date_joined")}),
        (_("In the game"), {"fields": ("gold", "rating", "shielded_until")}),
        (_("Permissions"), {"fields": ("is_active", "is_staff", "is_superuser")}),
    )

    @admin.display(description=_("name"), ordering="username")
    def shown_name(self, commander: Commander) -> str:
        return commander.name

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A ledger can't be deleted by itself, but it goes with its commander."""
        deleted, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, forbidden - {LedgerEntry._meta.verbose_name}, protected


@admin.register(LedgerEntry)
class LedgerEntryAdmin(RecordAdmin):
    list_display = ("created_at", "commander", "reason", "amount", "balance", "shown_note")
    list_filter = ("reason",)
    search_fields = ("commander__username_key",)

    @admin.display(description=_("note"))
    def shown_note(self, entry: LedgerEntry) -> str:
        return entry.shown_note
