from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.forms import ActionForm, ArmyChoiceField, army_choices, set_choices
from armies.models import Army
from armies.models.name_tail import MAX_SEARCHED_LENGTH
from battles.rankings import Mark
from battles.services import Orders
from battles.wording import RULES_CHOICES
from heroes_lib.numbers import CountField, WholeNumberField
from heroes_lib.text import CaselessChoiceField, NameField
from rules.war import BattleRules


def chosen_army(own: list[Army], army_id: str | None) -> Army | None:
    """The army that a query names, or else the commander's strongest."""
    named = (army for army in own if str(army.pk) == army_id)
    return next(named, None) or max(own, key=lambda army: army.strength, default=None)


class RulesField(CaselessChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Rule set"), choices=RULES_CHOICES, coerce=BattleRules, **kwargs)


class AttackForm(ActionForm):
    army = ArmyChoiceField(label=_("Your army"))
    rules = RulesField(widget=forms.RadioSelect)
    stamp = forms.CharField(required=False)

    def __init__(self, own: list[Army], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        set_choices(self, army_choices(own), "army")

    def select(self, army: Army) -> None:
        """After a refusal, the list must name the army that the page goes on to show."""
        self.data = {**{name: self.data.get(name) for name in self.fields}, "army": army.pk}

    def orders(self, target: Army) -> Orders:
        data = self.cleaned_data
        return Orders(data["army"], target.pk, data["rules"], data["stamp"])


class OpponentFilterForm(forms.Form):
    army = ArmyChoiceField(label=_("Your army"), required=False)
    q = NameField(
        label=_("Commander or army"),
        required=False,
        max_length=MAX_SEARCHED_LENGTH,
        widget=forms.SearchInput,
    )
    who = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("Everyone")),
            ("players", _("Players")),
            ("unshielded", _("Players without a shield")),
            ("computers", _("Computer commanders")),
        ],
    )
    match = forms.ChoiceField(
        label=_("Strength"),
        required=False,
        choices=[
            ("", _("Any")),
            ("weaker", _("Weaker")),
            ("fair", _("Fair fight")),
            ("stronger", _("Stronger")),
        ],
    )
    sort = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("", _("Fair fights first")),
            ("weakest", _("Weakest first")),
            ("strongest", _("Strongest first")),
        ],
    )

    def __init__(self, armies: Sequence[tuple[int, str]], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        set_choices(self, armies, "army")


@dataclass(frozen=True)
class Filters:
    """The opponent list's filters as a value, so that their form can be drawn as a fragment."""

    armies: tuple[tuple[int, str], ...]
    army_id: int | None
    #: The other fields that are filled in, which is none on most visits.
    typed: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, own: list[Army], chosen: Army | None, query: QueryDict) -> "Filters":
        names = (name for name in OpponentFilterForm.base_fields if name != "army")
        typed = tuple((name, str(query[name])) for name in names if query.get(name))
        return cls(tuple(army_choices(own)), chosen.pk if chosen else None, typed)

    def form(self) -> OpponentFilterForm:
        return OpponentFilterForm(self.armies, dict(self.typed, army=self.army_id))


class MarkForm(forms.Form):
    """Where a page of the rankings begins."""

    rating = WholeNumberField(min_value=-(2**31), max_value=2**31 - 1)
    player = CountField(max_value=2**63 - 1)

    def mark(self) -> Mark | None:
        return Mark(**self.cleaned_data) if self.is_valid() else None
