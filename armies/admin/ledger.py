from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from armies.admin.base import RecordAdmin
from armies.models import LedgerEntry
from heroes_lib.numbers import format_number


@admin.register(LedgerEntry)
class LedgerEntryAdmin(RecordAdmin):
    list_display = ("created_at", "commander", "reason", "signed_amount", "balance", "shown_note")
    list_filter = ("reason",)
    search_fields = ("commander__username_key",)
    fields = list_display

    @admin.display(description=_("amount"), ordering="amount")
    def signed_amount(self, entry: LedgerEntry) -> str:
        return format_number(entry.amount, signed=True)

    @admin.display(description=_("note"))
    def shown_note(self, entry: LedgerEntry) -> str:
        return entry.shown_note
