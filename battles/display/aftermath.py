"""What a battle meant for one who fought it, and where they might go next."""

from typing import Any

from armies.models import Commander
from battles.display.ladder import portrait_of
from battles.display.report_list import summarise
from battles.display.spoils import explain_cut, explain_rating
from battles.models import Battle
from battles.queries.ladder import rung_above


def show_aftermath(battle: Battle, reader: Commander) -> dict[str, Any]:
    summary = summarise(battle, reader)
    shown: dict[str, Any] = {
        "summary": summary,
        "loot_cut": explain_cut(battle.loot_cut, battle.stakes),
        "rating_cut": explain_rating(battle),
    }
    beaten = battle.defender if battle.against_computer and summary.result == "won" else None
    if beaten and beaten.is_computer:
        rung = rung_above(beaten)
        shown |= {
            "top_of_ladder": not rung,
            "next_rung": rung,
            "portrait": rung and portrait_of(rung.commander),
        }
    return shown
