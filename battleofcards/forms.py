import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from battleofcards.display.cards import RULE_SET_SUMMARIES
from battleofcards.models import RULE_SET_NAMES
from heroes_lib.converters import TokenConverter
from heroes_lib.forms import set_choices
from heroes_lib.numbers import CountField
from heroes_lib.text import CaselessChoiceField
from rules.cards import BATTLE, RULE_SETS, RuleSet


class NewGameForm(forms.Form):
    rules = CaselessChoiceField(
        label=_("Rule set"), required=False, initial=BATTLE.key, widget=forms.RadioSelect
    )
    winnable = forms.BooleanField(
        label=_("Winnable deal"),
        required=False,
        help_text=_("The solver has found a way to win it. Finding it is up to you."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [
            (key, format_html("<b>{}</b> <small>{}</small>", name, RULE_SET_SUMMARIES[key]))
            for key, name in RULE_SET_NAMES.items()
        ]
        set_choices(self, choices, "rules")

    def clean_rules(self) -> RuleSet:
        return RULE_SETS[self.cleaned_data["rules"] or BATTLE.key]


def step_in(query: QueryDict, last: int) -> int:
    """The step that a query names, or the nearest that exists."""
    try:
        return min(last, int(CountField(max_value=1_000_000).clean(query.get("step"))))
    except ValidationError:
        return 0


def token_in(query: QueryDict, name: str) -> str:
    """The token that a query holds under that name. Anything else is no token."""
    text = query.get(name, "").strip()
    return text if re.fullmatch(TokenConverter.regex, text) else ""
