from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from heroes_lib.numbers import WholeNumberField
from heroes_lib.tokens import TOKEN_LENGTH
from rules.march import LEVELS, Move


class LevelForm(forms.Form):
    level = WholeNumberField(label=_("level"), min_value=1, max_value=max(LEVELS), required=False)


class MoveForm(forms.Form):
    """`run` and `step` say what the table was drawn for. Without a move it asks for the odds."""

    run = forms.CharField(max_length=TOKEN_LENGTH)
    step = forms.IntegerField(min_value=0)
    move = forms.CharField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.sent = frozenset(data.getlist("send"))

    def clean_move(self) -> Any:
        return Move(choice, self.sent) if (choice := self.cleaned_data["move"]) else None
