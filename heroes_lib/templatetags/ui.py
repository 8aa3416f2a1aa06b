"""Filters and tags for every page."""

import math

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from heroes_lib import charts, moments, numbers

register = template.Library()
register.filter("number", numbers.format_number)
register.filter("amount", numbers.format_amount)
register.filter("share", numbers.format_share)
register.filter("percent_of", charts.percent)
register.filter("moment", moments.moment)


@register.filter
def signed(value: float) -> str:
    return numbers.format_number(value, signed=True)


@register.filter
def roughly(mean: float) -> str:
    """A mean number of warriors. A fraction of one says something only where they are few."""
    return numbers.format_amount(mean) if mean < 10 else numbers.format_number(mean)


@register.filter
def points(margin: float) -> str:
    """A margin of error, rounded up so that it never claims too much."""
    return f"{math.ceil(100 * margin)}%"


@register.simple_tag(takes_context=True)
def tab(context: template.Context, view_name: str, label: str, badge: int = 0) -> SafeString:
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>',
        reverse(view_name),
        "page" if context["request"].resolver_match.view_name == view_name else "false",
        label,
        format_html(' <span class="badge">{}</span>', badge) if badge else "",
    )
