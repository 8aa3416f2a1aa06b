from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.forms.base import ActionForm, ArmyChoiceField, army_name_field
from armies.models.army import ARMY_IS_GONE, GROUND_CHOICES
from heroes_lib.forms import set_choices
from heroes_lib.text import CaselessChoiceField
from rules.errors import RuleError
from rules.war.grounds import Ground


class RenameForm(ActionForm):
    name = army_name_field(label=_("Army's name"))


class MeleeOrderForm(ActionForm):
    order = forms.CharField(max_length=500)

    def clean_order(self) -> list[str]:
        return str(self.cleaned_data["order"]).lower().replace(",", " ").split()


class StationForm(ActionForm):
    """With no ground, the army leaves the one that it stands on."""

    ground = CaselessChoiceField(
        choices=GROUND_CHOICES, coerce=Ground, empty_value=None, required=False
    )


class MergeForm(ActionForm):
    into = ArmyChoiceField()
    armies = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "invalid_choice": ARMY_IS_GONE,
            "required": _("Choose at least one other army to join it."),
        },
    )

    def __init__(self, army_ids: Iterable[int], data: QueryDict | None) -> None:
        super().__init__(data)
        set_choices(self, [(pk, pk) for pk in army_ids], "into", "armies")

    def field_at_fault(self, error: RuleError) -> str:
        return "armies"
