from datetime import date

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.models.commander import Commander
from armies.models.languages import in_viewers_language
from heroes_lib.tokens import TOKEN_LENGTH

MAX_NOTE_LENGTH = 120


class LedgerEntry(models.Model):
    """One change of a commander's gold. Their entries always sum to it."""

    class Reason(models.TextChoices):
        START = "start", _("Starting gold")
        INCOME = "income", _("Hourly income")
        RECRUITS = "recruits", _("Recruits")
        LOOT = "loot", _("Loot")
        #: Only in old entries.
        CAMPAIGN_LOOT = "ladder", _("Loot from the campaign")
        PRIZE = "prize", _("A prize of the campaign")
        CARDS = "cards", _("A win at cards")
        MARCH = "march", _("A win on the March")
        TOURNAMENT = "tournament", _("A tournament prize")
        ADMIN = "admin", _("By the admin")

    commander = models.ForeignKey(
        Commander, models.CASCADE, related_name="ledger", verbose_name=_("commander")
    )
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    amount = models.BigIntegerField(_("amount"))
    balance = models.PositiveBigIntegerField(_("balance"))
    #: The name, at the time, of the army or the opponent concerned, or the admin's reason.
    note = models.CharField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)
    #: For the name of one of the campaign's commanders.
    note_ru = models.CharField(
        max_length=MAX_NOTE_LENGTH, default="", db_default="", editable=False
    )
    #: The token of the battle or the card game that paid.
    source = models.CharField(max_length=TOKEN_LENGTH, blank=True, editable=False)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        indexes = [models.Index(name="armies_ledger_by_time", fields=["created_at"])]

    def __str__(self) -> str:
        return f"{self.get_reason_display()}: {self.amount:+}"

    @property
    def tournament_day(self) -> date:
        """Of a tournament prize, which keeps it as its note."""
        return date.fromisoformat(self.note)

    @property
    def shown_note(self) -> str:
        return in_viewers_language(self.note, self.note_ru)
