"""Names as people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_ZERO_WIDTH_JOINER = "\u200d"
#: Marks and letters that draw nothing: fillers, variation selectors and the empty Braille cell.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def fold(text: str) -> str:
    """The key under which spellings are one name. SQLite can't fold Cyrillic by itself.

    >>> fold("  Пётр  ВЕЛИКИЙ ")
    'петр великий'
    """
    # They go first, as one between a letter and its accent would keep the two from joining.
    visible = "".join(char for char in _BLANKS.sub("", text) if not _is_invisible(char))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().replace("ё", "е").split())


def validate_visible(text: str) -> None:
    if not fold(text) or any(_is_invisible(char) for char in text if char != _ZERO_WIDTH_JOINER):
        raise ValidationError(_("Remove the invisible or control characters."), code="invisible")


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cf", "Cs"} and not char.isspace()


class CaselessChoiceField(forms.TypedChoiceField):
    """A key that may have been typed into an address, in any case."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).strip().lower()


class NameField(forms.CharField):
    """One line of text, with runs of white space made single spaces."""

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
