from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.display.armies import army_choices
from armies.forms.base import ActionForm, ArmyChoiceField
from armies.models import Army
from battles.models import RULES_CHOICES
from battles.queries.stamps import Stamp
from heroes_lib.forms import set_choices
from heroes_lib.refusals import StaleFormError
from heroes_lib.text import CaselessChoiceField
from rules.war import BattleRules


class RulesField(CaselessChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Rule set"), choices=RULES_CHOICES, coerce=BattleRules, **kwargs)


class AttackForm(ActionForm):
    army = ArmyChoiceField(label=_("Your army"))
    rules = RulesField(widget=forms.RadioSelect)
    stamp = forms.CharField()

    def __init__(self, own: list[Army], data: QueryDict | None, shown_army: str | None) -> None:
        """`shown_army` is the id of the army whose odds the page showed, where a button says it."""
        super().__init__(data)
        set_choices(self, army_choices(own), "army")
        self.shown_army = shown_army

    def clean_stamp(self) -> Stamp:
        try:
            return Stamp.loads(self.cleaned_data["stamp"])
        except ValueError:
            raise forms.ValidationError(StaleFormError().message) from None

    def clean(self) -> None:
        army = self.cleaned_data.get("army")
        if army and self.shown_army not in (None, str(army)):
            self.add_error(
                None,
                _("Those odds were for another army, so nothing was done. Here are this one's."),
            )

    def select(self, army: Army) -> None:
        """The list must name the army that the page shows, even where a lost one was sent."""
        self.initial["army"] = army.pk
        if "army" in self.errors:
            self.data = {**{name: self.data.get(name) for name in self.fields}, "army": army.pk}
