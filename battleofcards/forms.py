import re

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.models import GameSettings
from battleofcards.display.cards import DIFFICULTY_NAMES, RULE_SET_SUMMARIES
from battleofcards.display.ending import choices_of
from battleofcards.models import RULE_SET_NAMES, LiveGame, Stamp
from heroes_lib.converters import TokenConverter
from heroes_lib.forms import set_choices
from heroes_lib.numbers import CountField
from heroes_lib.text import CaselessChoiceField
from rules.cards import RULE_SETS, RuleSet
from rules.cards.difficulty import Difficulty


class NewGameForm(forms.Form):
    rules = CaselessChoiceField(label=_("Rule set"), required=False, widget=forms.RadioSelect)
    difficulty = CaselessChoiceField(
        label=_("Difficulty"),
        required=False,
        choices=[("", pgettext_lazy("difficulty", "Any")), *DIFFICULTY_NAMES.items()],
        widget=forms.RadioSelect,
        help_text=_(
            "Every graded deal can be won. A sensible player wins about 4 easy deals in 5, "
            "2 normal ones in 5, and hardly any hard ones."
        ),
    )
    winnable = forms.BooleanField(
        label=_("Winnable deal"),
        required=False,
        help_text=_("The solver has found a way to win it. Finding it is up to you."),
    )

    def __init__(self, data: QueryDict | None = None, like: LiveGame | None = None) -> None:
        """`like` is the player's last game, whose choices are offered again."""
        super().__init__(data, initial=choices_of(like) if like else None)
        self.enabled = GameSettings.load().enabled_card_rules
        if self.initial.get("rules") not in self.enabled:
            self.initial["rules"] = self.enabled[0]
        self.initial.setdefault("difficulty", "")
        label = "<b>{}</b> <small>{}</small>"
        choices = [
            (key, format_html(label, RULE_SET_NAMES[key], RULE_SET_SUMMARIES[key]))
            for key in self.enabled
        ]
        set_choices(self, choices, "rules")
        if self.data.get("rules", "").strip().lower() in RULE_SETS:
            switched_off = _("That rule set is switched off on this site.")
            self.fields["rules"].error_messages["invalid_choice"] = switched_off

    def clean_rules(self) -> RuleSet:
        return RULE_SETS[self.cleaned_data["rules"] or self.enabled[0]]

    def clean_difficulty(self) -> Difficulty | None:
        chosen = self.cleaned_data["difficulty"]
        return Difficulty(chosen) if chosen else None


def stamp_in(query: QueryDict) -> Stamp:
    """One that can't be read fits no game."""
    try:
        return Stamp(query.get("game", ""), int(query.get("step", "")))
    except ValueError:
        return Stamp("", 0)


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
