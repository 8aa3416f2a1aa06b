"""Names as people type them."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_ZERO_WIDTH_JOINER = "\u200d"


def fold(text: str) -> str:
    """The key under which spellings are one name. SQLite can't fold Cyrillic by itself.

    >>> fold("  Пётр  ВЕЛИКИЙ ")
    'петр великий'
    """
    folded = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return " ".join("".join(char for char in folded if not _is_invisible(char)).split())


def validate_visible(text: str) -> None:
    if not fold(text) or any(_is_invisible(char) for char in text if char != _ZERO_WIDTH_JOINER):
        raise ValidationError(_("Remove the invisible or control characters."), code="invisible")


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cf", "Cs"} and not char.isspace()


class NameField(forms.CharField):
    """One line of text, with runs of white space made single spaces."""

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
