from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest


def set_choices(form: forms.Form, choices: Any, *names: str) -> None:
    for name in names:
        field = form.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


def errors_as_messages(request: HttpRequest, form: forms.Form, part_of_page: str = "") -> None:
    """For a form that is only a button, and has no field to show them at."""
    for errors in form.errors.values():
        messages.error(request, str(errors[0]), extra_tags=part_of_page)
