"""Parts of pages that are drawn once and remembered.

A fragment sees only its arguments, and is remembered under them, so it can never be out of date
and nothing has to be invalidated, in this process or any other.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial

from django import template
from django.conf import settings
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()

DRAWINGS_OF_EACH = 1024


@register.simple_tag
def fragment(template_name: str, **values: Hashable) -> SafeString:
    """Like `include ... only`, for arguments that are immutable and compare by value."""
    draw = partial(_draw, template_name) if settings.DEBUG else _remembered(template_name)
    return draw(get_language(), **values)


@cache
def _remembered(template_name: str) -> Callable[..., SafeString]:
    """A memory for each template, so that long lists can't push the cards out."""
    return lru_cache(DRAWINGS_OF_EACH, typed=True)(partial(_draw, template_name))


def _draw(template_name: str, language: str, **values: Hashable) -> SafeString:
    _refuse_models(tuple(values.values()))
    return render_to_string(template_name, {"language": language, **values})


def _refuse_models(value: object) -> None:
    if isinstance(value, Model):
        raise TypeError(f"{value!r} compares by its id, so a fragment would miss a change to it.")
    if isinstance(value, tuple):
        for item in value:
            _refuse_models(item)
