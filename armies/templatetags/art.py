"""The figures of the cards and the units."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armies.models import UnitPicture

register = template.Library()

_DRAWN_UNITS = frozenset({"archer", "axe", "spear", "sword", "cavalry"})


@register.simple_tag(takes_context=True)
def unit_art(context: template.Context, key: str) -> SafeString:
    """A page may draw a hundred figures, so its request keeps the list of uploaded pictures."""
    page: Any = getattr(context, "request", context)
    if not hasattr(page, "unit_pictures"):
        page.unit_pictures = UnitPicture.objects.digests()
    return unit_figure(key, page.unit_pictures)


def unit_figure(key: str, digests: Mapping[str, str]) -> SafeString:
    if digest := digests.get(key):
        return format_html(
            '<svg class="unit-art" aria-hidden="true">'
            '<image href="{}" width="100%" height="100%"/></svg>',
            reverse("armies:picture", args=[digest]),
        )
    return _figure("units", f"unit-{key if key in _DRAWN_UNITS else 'other'}", "unit-art")


@register.filter
def card_art(symbol: str, css_class: str = "art") -> SafeString:
    return _figure("cards", symbol, css_class)


@register.filter
def ground_art(key: str) -> SafeString:
    return _figure("grounds", f"ground-{key or 'none'}", "unit-art")


@register.filter
def mark(name: str) -> SafeString:
    """A small sign beside a number, in the colour of the text."""
    return _figure("marks", name, f"mark mark-{name}")


@cache
def _figure(sprite: str, symbol: str, css_class: str) -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        css_class,
        static(f"art/{sprite}.svg"),
        symbol,
    )
