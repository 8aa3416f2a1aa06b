from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import prefetch_related_objects
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies.display.armies import army_choices
from armies.forms.base import ArmyChoiceField
from armies.models import Army, Commander
from armies.queries import MAX_SEARCHED_LENGTH, search_armies
from heroes_lib.forms import set_choices
from heroes_lib.numbers import WholeNumberField
from heroes_lib.text import NameField

_OTHERS_LISTED = 40
_SIDES = ("left", "right")
_ARMY_ID = WholeNumberField(min_value=1, max_value=2**63 - 1)


class CompareForm(forms.Form):
    left = ArmyChoiceField(label=gettext_lazy("First army"), required=False)
    right = ArmyChoiceField(label=gettext_lazy("Second army"), required=False)
    q = NameField(
        label=gettext_lazy("Find another army"),
        help_text=gettext_lazy("By the army's name or its commander's."),
        required=False,
        max_length=MAX_SEARCHED_LENGTH,
        widget=forms.SearchInput,
    )

    def __init__(self, commander: Commander, query: QueryDict) -> None:
        own = list(commander.armies.all())
        named = {side: _typed(_ARMY_ID, query[side]) for side in _SIDES if side in query}
        spare = (army.pk for army in own if army.pk not in named.values())
        defaults = {side: next(spare, "") for side in _SIDES if side not in named}
        super().__init__({**defaults, **query.dict()})
        armies = Army.objects.in_play()
        chosen = armies.filter(pk__in=[pk for pk in named.values() if pk])
        search = _typed(self.fields["q"], query.get("q"))
        listed = search_armies(armies, search) if search else armies.exclude(commander=commander)
        found = list(listed[: _OTHERS_LISTED + 1])
        self.found, self.has_more = found[:_OTHERS_LISTED], len(found) > _OTHERS_LISTED
        self.armies = {army.pk: army for army in (*own, *chosen, *self.found)}
        theirs = [army for army in self.armies.values() if army not in own]
        labels = [
            (pk, f"{army.commander}: {label}")
            for army, (pk, label) in zip(theirs, army_choices(theirs), strict=True)
        ]
        groups = [(_("Your armies"), army_choices(own)), (_("Other commanders"), labels)]
        set_choices(self, [("", "—"), *groups], *_SIDES)

    def clean_q(self) -> str:
        if self.cleaned_data["q"] and not self.found:
            raise ValidationError(_("No army or commander has such a name."))
        return str(self.cleaned_data["q"])

    def pair(self) -> list[Army]:
        """Both armies, or none."""
        self.is_valid()
        ids = [self.cleaned_data.get(side) for side in _SIDES]
        pair = [self.armies[pk] for pk in ids if pk] if all(ids) else []
        prefetch_related_objects(pair, "troops")
        return pair

    def links(self) -> list[tuple[Army, str]]:
        """Each army found, with the address that compares it with one chosen already."""
        chosen = [self.cleaned_data.get(side) for side in _SIDES]
        rivals = (
            next((pk for pk in chosen if pk not in (None, army.pk)), "") for army in self.found
        )
        return [
            (army, f"?left={rival}&right={army.pk}")
            for army, rival in zip(self.found, rivals, strict=True)
        ]


def _typed(field: forms.Field, text: Any) -> Any:
    try:
        return field.clean(text)
    except ValidationError:
        return None
