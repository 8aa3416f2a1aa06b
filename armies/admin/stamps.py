"""Keeps one tab from saving over what another tab, or a player, has changed meanwhile."""

import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext as _

from armies.admin.base import BaseAdmin


def stamp_of(values: Any) -> str:
    text = json.dumps(values, sort_keys=True, default=str)
    return salted_hmac("admin form", text, algorithm="sha256").hexdigest()[:20]


class StampField(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class StampedForm(forms.ModelForm[Any]):
    """Carries a digest of the values that it was drawn with."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["stamp"] = StampField(required=False, initial=self._stamp_now)

    def clean(self) -> dict[str, Any] | None:
        sent = self.cleaned_data.get("stamp")
        if sent != self._stamp_now() and self._would_change_the_row():
            raise ValidationError(
                format_html(
                    '{} <a href="">{}</a>',
                    _("This was changed elsewhere after you opened it, so nothing is saved."),
                    _("Open it as it is now"),
                ),
                code="stale",
            )
        return super().clean()

    def _stamp_now(self) -> str:
        shown = type(self)(instance=self._stored_row()).initial
        return stamp_of({name: value for name, value in shown.items() if name != "password"})

    def _would_change_the_row(self) -> bool:
        """The second click of a double click would not."""
        return type(self)(self.data, self.files, instance=self._stored_row()).has_changed()

    def _stored_row(self) -> Any:
        rows = type(self.instance)._base_manager.filter(pk=self.instance.pk)
        if not self.is_bound:
            return rows.first()
        # Within the admin's own transaction, the lock lasts until the row is saved.
        with transaction.atomic():
            return rows.select_for_update(no_key=True).first()


class StampedAdmin(BaseAdmin):
    """templates/admin/change_form.html draws the stamp."""

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (StampedForm, form), {}) if obj else form
