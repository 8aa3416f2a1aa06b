"""The March's drawings."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from march.display.cards import Face

register = template.Library()

#: Where the figures of a band of one type and of two stand before their ground: x, y and size.
_PLACES = {1: [(27, 24, 106)], 2: [(0, 46, 84), (76, 46, 84)]}


@register.filter
@cache
def march_art(symbol: str, css_class: str = "art") -> SafeString:
    markup = '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, css_class, static("art/march.svg"), symbol)


@register.filter
def keeper_art(key: str) -> SafeString:
    markup = '<svg class="art" aria-hidden="true"><use href="{}#commander-{}"/></svg>'
    return format_html(markup, static("art/portraits.svg"), key)


@register.filter
def band_art(face: Face) -> SafeString:
    return _band_art(face.figure, *(troop.figure for troop in face.troops))


@cache
def _band_art(ground: str, *figures: str) -> SafeString:
    sprite = static("art/march.svg")
    return format_html(
        '<svg class="art" viewBox="0 0 160 130" aria-hidden="true">'
        '<use class="ground" href="{0}#{1}"/><use class="opened" href="{0}#field"/>{2}</svg>',
        sprite,
        ground,
        format_html_join(
            "",
            '<use href="{0}#{1}" x="{2}" y="{3}" width="{4}" height="{4}"/>',
            (
                (sprite, figure, *at)
                for figure, at in zip(figures, _PLACES[len(figures)], strict=True)
            ),
        ),
    )
