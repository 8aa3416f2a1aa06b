from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from armies.lookups import own_armies
from armies.models import Army, Commander
from armies.models.army import MAX_NAME_LENGTH
from armies.wording import ARMY_IS_GONE, explain
from heroes_lib.numbers import format_number
from heroes_lib.refusals import RefusedError
from heroes_lib.text import NameField, validate_visible
from rules.errors import RuleError


class ActionForm(forms.Form):
    """A form for a service, which has the last word on what is allowed."""

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)
        except RuleError as error:
            self.add_error(self.field_at_fault(error), explain(error))

    def field_at_fault(self, error: RuleError) -> str | None:
        return None


def army_name_field(**kwargs: Any) -> NameField:
    return NameField(max_length=MAX_NAME_LENGTH, validators=[validate_visible], **kwargs)


def army_choices(armies: Iterable[Army]) -> list[tuple[int, str]]:
    return [(army.pk, f"{army} · {_warriors(army.size)}") for army in armies]


def _warriors(count: int) -> str:
    text = ngettext("%(count)s warrior", "%(count)s warriors", count)
    return text % {"count": format_number(count)}


class ArmyChoiceField(forms.TypedChoiceField):
    """An army's id, from the choices that the form gives it."""

    default_error_messages = {"invalid_choice": ARMY_IS_GONE}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)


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
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "invalid_choice": ARMY_IS_GONE,
            "required": _("Choose at least one other army to join it."),
        },
    )

    def __init__(self, commander: Commander, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.choices = army_choices(own_armies(commander))
        set_choices(self, self.choices, "into", "armies")
        if len(self.choices) == 2:
            self.initial["armies"] = [army_id for army_id, _label in self.choices]

    def field_at_fault(self, error: RuleError) -> str:
        return "armies"


def set_choices(form: forms.Form, choices: Any, *names: str) -> None:
    for name in names:
        field = form.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
