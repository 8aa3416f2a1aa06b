from django import forms
from django.utils.translation import gettext_lazy as _

from armies.queries import MAX_SEARCHED_LENGTH
from heroes_lib.text import NameField


class SearchForm(forms.Form):
    q = NameField(label=_("Commander or army"), required=False, max_length=MAX_SEARCHED_LENGTH)
