"""The parts of three fronts that other pages show."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armies.models import Commander
from fronts.display.wars import WarSummary
from fronts.models.wars import War
from fronts.queries.tournament import latest_entries, seasons_won
from heroes_lib.moments import time_left, today
from rules.war import Side

register = template.Library()


@register.filter
def portrait(lord: str) -> SafeString:
    return format_html(
        '<svg class="portrait" aria-hidden="true"><use href="{}#lord-{}"/></svg>',
        static("art/portraits.svg"),
        lord or "unknown",
    )


@register.inclusion_tag("fronts/_tournament_news.html")
def tournament_news(user: Any, *, is_on: bool, is_home: bool = False) -> dict[str, Any]:
    entered, last = latest_entries(user) if user.is_authenticated else (None, None)
    return {
        "is_on": is_on,
        "is_home": is_home,
        "entered": entered,
        "last": last,
        "day": today(),
        "time_left": time_left(),
    }


@register.inclusion_tag("fronts/_rematch_notice.html")
def rematch_notice(war: War) -> dict[str, Any]:
    return {"war": war, "name": WarSummary(war, None).name(Side.ATTACKER)}


@register.inclusion_tag("fronts/_titles.html")
def season_titles(commander: Commander) -> dict[str, Any]:
    return {"seasons": seasons_won(commander)}
