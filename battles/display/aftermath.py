"""What a battle meant for one who fought it, and where they might go next."""

from typing import Any

from armies.models import Commander
from battles.display.ladder import portrait_of
from battles.display.report_list import summarise
from battles.display.spoils import explain_spoils
from battles.models import Battle
from battles.queries.campaign import campaign_of


def show_aftermath(battle: Battle, reader: Commander) -> dict[str, Any]:
    summary = summarise(battle, reader)
    shown: dict[str, Any] = {
        "summary": summary,
        "rating_cut": explain_spoils(battle),
    }
    beaten = battle.defender if battle.against_computer and summary.result == "won" else None
    if beaten and beaten.is_computer:
        armies = (stage.army for stage in campaign_of(reader))
        rank = beaten.ladder_rank or 0
        rung = next((each for each in armies if (each.commander.ladder_rank or 0) > rank), None)
        shown |= {
            "top_of_ladder": not rung,
            "next_rung": rung,
            "portrait": rung and portrait_of(rung.commander),
        }
    return shown
