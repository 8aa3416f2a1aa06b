"""The parts of three fronts that other pages show."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armies.models import Commander
from fronts.display.wars import WarSummary
from fronts.models.wars import War
from fronts.queries.tournament import seasons_won
from rules.war import Side

register = template.Library()


@register.filter
def portrait(lord: str) -> SafeString:
    return format_html(
        '<svg class="portrait" aria-hidden="true"><use href="{}#lord-{}"/></svg>',
        static("art/portraits.svg"),
        lord or "unknown",
    )


@register.inclusion_tag("fronts/_challenge.html")
def challenge_notice(war: War) -> dict[str, Any]:
    return {"war": war, "name": WarSummary(war, None).name(Side.ATTACKER)}


@register.inclusion_tag("fronts/_titles.html")
def season_titles(commander: Commander) -> dict[str, Any]:
    return {"seasons": seasons_won(commander)}
