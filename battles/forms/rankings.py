from django import forms

from heroes_lib.numbers import CountField, WholeNumberField


class RankedPlayerForm(forms.Form):
    """Links from release 1.0.0 name a page of the rankings by its first row."""

    rating = WholeNumberField(min_value=-(2**31), max_value=2**31 - 1)
    player = CountField(max_value=2**63 - 1)
