"""Numbers as people type and read them."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

_LONGEST_NUMBER = 24
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?)\ ?
    (?P<whole>[1-9]\d{0,2}(?P<group>[ ,.'’_])\d{3}(?:(?P=group)\d{3})*|\d+|(?=[.,]\d))
    (?:(?!(?P=group))[.,](?P<fraction>\d*))?""",
    re.VERBOSE,
)
_WIDE_FORMS = str.maketrans("０１２３４５６７８９，．＋－", "0123456789,.+-")
_RUSSIAN_MARKS = str.maketrans({",": "\u00a0", ".": ","})


def parse_whole_number(text: str) -> int:
    """A separator before groups of three digits marks thousands, in any language.

    >>> [parse_whole_number(text) for text in ("1 000", "1,000", "1.000", "1,000.00", "+7")]
    [1000, 1000, 1000, 1000, 7]
    """
    text = text.strip()
    if len(text) > _LONGEST_NUMBER:
        raise ValidationError(_("This is too long to be a number here."), code="too_long")
    plain = " ".join(re.sub("[−–—]", "-", text.translate(_WIDE_FORMS)).split())
    if not (match := _NUMBER.fullmatch(plain)):
        raise ValidationError(_("Enter a whole number in digits, such as 25."), code="invalid")
    # "1234.000" or "10,0000" could be either a whole number or a slip in the thousands.
    if int(match["fraction"] or 0) or len(match["fraction"] or "") >= 3:
        raise ValidationError(_("Enter a whole number, not a fraction."), code="fraction")
    return int(match["sign"] + (re.sub(r"\D", "", match["whole"]) or "0"))


def format_number(value: float, places: int = 0, *, signed: bool = False) -> str:
    text = f"{value:{'+' if signed and value else ''}z,.{places}f}".replace("-", "−")
    return text.translate(_RUSSIAN_MARKS) if get_language() == "ru" else text


def format_amount(value: float) -> str:
    """With one decimal place, where it has a fraction."""
    return format_number(value, 1 if round(value, 1) % 1 else 0)


def format_share(share: float) -> str:
    """Only a share of exactly none or all is shown as 0% or 100%."""
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


class WholeNumberField(forms.IntegerField):
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    #: A sign that may follow the number.
    unit = ""

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        number = parse_whole_number(str(value).strip().removesuffix(self.unit))
        if self.min_value == 0 and number < 0:
            raise ValidationError(_("This can't be negative."), code="negative")
        if isinstance(self.max_value, int) and number > self.max_value:
            message = _("The limit is %(limit)s.") % {"limit": format_number(self.max_value)}
            raise ValidationError(message, code="max_value")
        return number


class PercentField(WholeNumberField):
    unit = "%"


class CountField(WholeNumberField):
    """A number of things, where empty means none."""

    def __init__(self, *, max_value: int, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=max_value, required=False, **kwargs)
        self.widget.attrs["placeholder"] = "0"

    def to_python(self, value: Any) -> int:
        return super().to_python(value) or 0
