"""What a battle meant for one who fought it, and where they might go next."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from armies.models import Commander
from battles.display.campaign import portrait_of
from battles.display.report_list import summarise
from battles.models import UNCOUNTED_WORDS, Battle
from battles.queries.campaign import Stage
from rules.war import Side
from rules.war.rewards import Uncounted
from rules.war.stars import STARS

#: An attacker is sent straight to the report. Until then their tab remembers having seen it.
_SURELY_SEEN_AFTER = timedelta(minutes=1)


def is_seen(battle: Battle, side: Side | None) -> bool:
    if side is Side.DEFENDER:
        return not battle.unread
    return side is Side.ATTACKER and timezone.now() - battle.fought_at > _SURELY_SEEN_AFTER


def show_aftermath(battle: Battle, reader: Commander) -> dict[str, Any]:
    summary = summarise(battle, reader)
    return {"summary": summary, "why_less": _why_less(battle, is_attacker=summary.attacked)}


def show_way_on(battle: Battle, stages: Sequence[Stage]) -> dict[str, Any]:
    """The same commander while a star is left, and the next unbeaten one once this is beaten."""
    this = next((each for each in stages if each.army.commander_id == battle.defender_id), None)
    unbeaten = (each for each in stages if not each.stars)
    following = next(unbeaten, None) if this and this.stars else None
    return {
        "again": this if this and this.stars < len(STARS) else None,
        "following": following,
        "portrait": following and portrait_of(following.army.commander),
    }


def _why_less(battle: Battle, *, is_attacker: bool) -> str:
    if battle.uncounted and is_attacker:
        return str(UNCOUNTED_WORDS[Uncounted(battle.uncounted)])
    if battle.stakes is None or battle.stakes == 100:
        return ""
    return _("Fought at stakes of %(percent)s.") % {"percent": f"{battle.stakes}%"}
