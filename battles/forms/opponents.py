from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.display.armies import army_choices
from armies.forms.base import ArmyChoiceField
from armies.models import Army
from armies.queries import MAX_SEARCHED_LENGTH
from heroes_lib.forms import set_choices
from heroes_lib.text import NameField


class OpponentFilterForm(forms.Form):
    army = ArmyChoiceField(label=_("Your army"), required=False)
    q = NameField(
        label=_("Commander or army"),
        required=False,
        max_length=MAX_SEARCHED_LENGTH,
        widget=forms.SearchInput,
    )

    def __init__(self, own: list[Army], chosen: Army | None, query: QueryDict) -> None:
        super().__init__({**query.dict(), "army": chosen and chosen.pk})
        set_choices(self, army_choices(own), "army")
