"""Names as people type and read them."""

import unicodedata
from typing import Any

import regex
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

#: Marks and letters that draw nothing: fillers, variation selectors and the empty Braille cell.
_BLANK = r"\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
_IGNORED = regex.compile(
    rf"(?![\s\x1c-\x1f])[\p{{Cc}}\p{{Cf}}\p{{Cs}}{_BLANK}\U000e0100-\U000e01ef]"
)
#: Controls, and unassigned or private characters. Persian and emoji need the joiners.
_FORBIDDEN = regex.compile(r"(?![\s\u200c\u200d])[\p{C}\ufffc\U0001d159\U00013441\U00013442]")
_DRAWN = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_PILE_OF_ACCENTS = regex.compile(r"\p{M}{6}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
#: A name copied from a page, or typed on a right-to-left keyboard, may carry these.
_DIRECTION_MARKS = regex.compile(r"[\u061c\u200e\u200f\u2066-\u2069]")


def without_invisibles(text: str) -> str:
    return _IGNORED.sub("", text)


def fold(text: str, *, one_i: bool = True) -> str:
    """The key under which spellings are one name. SQLite can't fold Cyrillic by itself.

    Turkish pairs İ with i and I with ı, so all four are one letter unless `one_i` is off.

    >>> fold("  Пётр  ВЕЛИКИЙ "), fold("İlker Işık")
    ('петр великий', 'ilker işik')
    """
    # They go first, as one between a letter and its accent would keep the two from joining.
    key = unicodedata.normalize("NFKC", without_invisibles(text)).casefold().replace("ё", "е")
    if one_i:
        key = key.replace("ı", "i").replace("i\u0307", "i")
    return " ".join(key.split())


def isolate(name: str) -> str:
    """Keeps a right-to-left name from reordering the words and numbers around it.

    These characters do what <bdi> does, but also in a title, a select, a chart or a letter.
    """
    if not _RIGHT_TO_LEFT.search(name):
        return name
    return f"\u2068{_DIRECTION_MARKS.sub('', name)}\u2069"


def validate_visible(text: str) -> None:
    if _FORBIDDEN.search(text) or not _DRAWN.search(fold(text)):
        raise ValidationError(_("Remove the invisible or control characters."), code="invisible")
    if _PILE_OF_ACCENTS.search(text):
        raise ValidationError(_("There are too many accents on one letter."), code="accents")


class CaselessChoiceField(forms.TypedChoiceField):
    """A key that may have been typed into an address, in any case."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).strip().lower()


class NameField(forms.CharField):
    """One line of text, with runs of white space made single spaces."""

    def to_python(self, value: Any) -> str:
        text = _DIRECTION_MARKS.sub("", super().to_python(value) or "")
        return " ".join(unicodedata.normalize("NFC", text).split())
