"""Feats, for the pages of either game."""

from typing import Any

from django import template

from armies.display.feats import show_feats
from armies.models import Commander, EarnedFeat

register = template.Library()


@register.inclusion_tag("armies/feats/_all.html")
def feats_of(commander: Commander) -> dict[str, Any]:
    feats = show_feats(commander.feats.all())
    return {
        "earned": [feat for feat in feats if feat.earned_at],
        "ahead": [feat for feat in feats if not feat.earned_at],
        "count": len(feats),
    }


@register.inclusion_tag("armies/feats/_new.html")
def feats_from(source: str, commander_id: int | None) -> dict[str, Any]:
    """Those that one game or battle gave this commander."""
    earned = (
        EarnedFeat.objects.filter(commander=commander_id, source=source) if commander_id else []
    )
    return {"earned": [feat for feat in show_feats(earned) if feat.earned_at]}
