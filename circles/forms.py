from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.forms.base import ActionForm
from circles.models.circle import MAX_NAME_LENGTH
from heroes_lib.text import NameField, validate_visible
from rules.circles.programmes import Pick


@cache
def _zones() -> list[tuple[str, str]]:
    return [(key, key.replace("_", " ")) for key in sorted(available_timezones() - {"localtime"})]


def name_field(label: Any, **kwargs: Any) -> NameField:
    return NameField(
        label=label, max_length=MAX_NAME_LENGTH, validators=[validate_visible], **kwargs
    )


class NicknameForm(ActionForm):
    nickname = name_field(_("Your name"))


class NewCircleForm(ActionForm):
    name = name_field(_("Name of the circle"))
    nickname = name_field(_("Your name"), required=False)
    #: circle.js fills in the browser's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in dict(_zones()) else "UTC"


class CircleForm(ActionForm):
    name = name_field(_("Name of the circle"))
    time_zone = forms.ChoiceField(
        label=_("Days turn at midnight in"),
        choices=_zones,
        widget=forms.Select(attrs={"autocomplete": "off", "translate": "no"}),
    )


class PickForm(forms.Form):
    pick = forms.CharField(max_length=30)
    #: The number of the latest round when the form was drawn.
    after = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)

    def clean_pick(self) -> Pick:
        try:
            return Pick.parse(self.cleaned_data["pick"])
        except ValueError:
            raise forms.ValidationError(_("There is no such game.")) from None
