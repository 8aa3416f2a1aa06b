"""What is done to a commander from their page: banning, renaming, and gold."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.services import moderation
from armies.admin.actions import RowAction
from armies.models.commander import MAX_NAME_LENGTH
from armies.models.ledger import MAX_NOTE_LENGTH
from heroes_lib.numbers import WholeNumberField, format_number
from heroes_lib.text import NameField, validate_visible
from heroes_lib.tokens import TOKEN_LENGTH, new_token

_MOST_GOLD = 1_000_000_000


class ReasonForm(forms.Form):
    reason = NameField(
        label=_("Reason"),
        max_length=MAX_NOTE_LENGTH,
        validators=[validate_visible],
        help_text=_("The player will see it."),
    )


class Ban(RowAction):
    slug, title, form_class = "ban", _("Ban"), ReasonForm
    explanation = _(
        "The player is signed out, can't sign in, and leaves the lists of opponents, the rankings "
        "and the leaderboards. Nothing of theirs is deleted."
    )

    @staticmethod
    def applies_to(row: Any) -> bool:
        return bool(row.is_active)

    def perform(self, **answers: Any) -> str:
        moderation.ban(self.row, answers["reason"])
        return _("Banned: %(reason)s") % answers


class LiftBan(RowAction):
    slug, title = "lift-ban", _("Lift the ban")
    explanation = _("The player can sign in again, and finds everything as it was.")

    @staticmethod
    def applies_to(row: Any) -> bool:
        return not row.is_active

    def perform(self, **answers: Any) -> str:
        moderation.lift_ban(self.row)
        return str(_("The ban is lifted."))


class RenameForm(forms.Form):
    name = NameField(label=_("New name"), max_length=MAX_NAME_LENGTH, validators=[validate_visible])


class Rename(RowAction):
    slug, title, form_class = "rename", _("Rename for abuse"), RenameForm
    explanation = _(
        "The new name replaces the old in every report, ledger and leaderboard, and in the names "
        "of the player's armies. Nobody can take the old name again. The player is told, and can "
        "still sign in with it."
    )

    def get_initial(self) -> dict[str, Any]:
        return {"name": _("Commander %(number)s") % {"number": self.row.pk}}

    def perform(self, **answers: Any) -> str:
        moderation.rename_for_abuse(self.row, answers["name"])
        return str(_("Renamed, and the old name is hidden."))


class GoldForm(ReasonForm):
    amount = WholeNumberField(
        label=_("Gold"),
        min_value=-_MOST_GOLD,
        max_value=_MOST_GOLD,
        # A phone's numeric keyboard has no minus.
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
        help_text=_("500 grants gold, and −500 takes it."),
    )
    token = forms.RegexField(
        rf"\A[\w-]{{{TOKEN_LENGTH}}}\Z", widget=forms.HiddenInput, initial=new_token
    )
    field_order = ["amount", "reason"]

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise ValidationError(_("Enter an amount other than 0."))
        return amount


class ChangeGold(RowAction):
    slug, title, form_class = "gold", _("Grant or take gold"), GoldForm
    explanation = _("The amount and the reason enter the player's ledger.")

    @classmethod
    def is_allowed(cls, row: Any, user: Any) -> bool:
        return bool(user.has_perm("armies.change_commander"))

    @staticmethod
    def applies_to(row: Any) -> bool:
        return not row.is_computer

    def perform(self, **answers: Any) -> str:
        entry = moderation.adjust_gold(self.row, **answers)
        return _("Gold %(amount)s, leaving %(balance)s: %(reason)s") % {
            "amount": format_number(entry.amount, signed=True),
            "balance": format_number(entry.balance),
            "reason": entry.shown_note,
        }
