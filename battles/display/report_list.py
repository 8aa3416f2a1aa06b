"""A battle in one line, from one commander's side."""

from typing import NamedTuple

from armies.models import Commander
from armies.models.ladder import ladder_words
from battles.models import Battle
from rules.war import Side


class Summary(NamedTuple):
    battle: Battle
    attacked: bool
    opponent: str
    #: "won", "lost" or "drawn".
    result: str
    fled: bool
    lost: int
    killed: int
    loot: int
    rating_change: int
    unread: bool
    can_avenge: bool


def summarise(battle: Battle, commander: Commander) -> Summary:
    attacked = battle.attacker_id == commander.pk
    side = Side.ATTACKER if attacked else Side.DEFENDER
    opponent = getattr(battle, f"{side.enemy}_name")
    return Summary(
        battle,
        attacked,
        opponent=ladder_words(opponent) if attacked and battle.against_computer else opponent,
        result="drawn" if not battle.winner else "won" if battle.winner == side else "lost",
        fled=getattr(battle, f"{side}_fled"),
        lost=getattr(battle, f"{side}_losses"),
        killed=getattr(battle, f"{side.enemy}_losses"),
        loot=battle.loot if battle.winner == side else 0,
        rating_change=(battle.rating_change or 0) * (1 if attacked else -1),
        unread=battle.unread and not attacked,
        can_avenge=not attacked and battle.attacker_id is not None,
    )
