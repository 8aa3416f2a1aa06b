"""What the forms of the army game share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from armies.display.refusals import explain
from armies.models.army import ARMY_IS_GONE, MAX_NAME_LENGTH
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


class ArmyChoiceField(forms.TypedChoiceField):
    """An army's id, from the choices that the form gives it."""

    # After Back a browser would restore its own idea of the choice, beside another army's figures.
    widget = forms.Select(attrs={"autocomplete": "off"})
    default_error_messages = {"invalid_choice": ARMY_IS_GONE}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)


def army_name_field(**kwargs: Any) -> NameField:
    return NameField(max_length=MAX_NAME_LENGTH, validators=[validate_visible], **kwargs)
