from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.display.armies import army_choices
from armies.forms.base import ActionForm, ArmyChoiceField, army_name_field
from armies.models import Commander
from armies.models.army import ARMY_IS_GONE
from heroes_lib.forms import set_choices
from rules.errors import RuleError


class RenameForm(ActionForm):
    name = army_name_field(label=_("Army's name"))


class MeleeOrderForm(ActionForm):
    order = forms.CharField(max_length=500)

    def clean_order(self) -> list[str]:
        return str(self.cleaned_data["order"]).lower().replace(",", " ").split()


class MergeForm(ActionForm):
    into = ArmyChoiceField(
        label=_("Merge into"), help_text=_("This army keeps its name and its melee order.")
    )
    armies = forms.TypedMultipleChoiceField(
        label=_("Armies that join it"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple(attrs={"autocomplete": "off"}),
        error_messages={
            "invalid_choice": ARMY_IS_GONE,
            "required": _("Choose at least one other army to join it."),
        },
    )

    def __init__(self, commander: Commander, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.choices = army_choices(commander.armies.all())
        set_choices(self, self.choices, "into", "armies")

    def field_at_fault(self, error: RuleError) -> str:
        return "armies"
