"""Path converters that let through only what every database can look up."""

from datetime import date

from django.urls.converters import IntConverter, StringConverter

from heroes_lib.tokens import TOKEN_LENGTH


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"


class TokenConverter(StringConverter):
    regex = f"[A-Za-z0-9_-]{{{TOKEN_LENGTH}}}"


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)
