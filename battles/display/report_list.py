"""A battle in one line, from one commander's side."""

from typing import NamedTuple

from armies.display.grounds import GROUNDS, ShownGround
from armies.models import Commander
from battles.models import Battle
from heroes_lib.text import isolate
from rules.war import BattleRules, Side


class Summary(NamedTuple):
    battle: Battle
    ground: ShownGround
    attacked: bool
    opponent: str
    #: "won", "lost" or "drawn".
    result: str
    #: An army with nobody left didn't flee, whatever the rules call it.
    fled: bool
    destroyed: bool
    lost: int
    killed: int
    #: Loot and prize.
    gold: int
    rating_change: int
    unread: bool
    can_avenge: bool


def summarise(battle: Battle, commander: Commander) -> Summary:
    attacked = battle.attacker_id == commander.pk
    side = Side.ATTACKER if attacked else Side.DEFENDER
    destroyed = getattr(battle, f"{side}_destroyed")
    return Summary(
        battle,
        GROUNDS[BattleRules(battle.rules)],
        attacked,
        opponent=battle.shown_defender if attacked else isolate(battle.attacker_name),
        result="drawn" if not battle.winner else "won" if battle.winner == side else "lost",
        fled=getattr(battle, f"{side}_fled") and not destroyed,
        destroyed=destroyed,
        lost=getattr(battle, f"{side}_losses"),
        killed=getattr(battle, f"{side.enemy}_losses"),
        gold=battle.loot + battle.prize if battle.winner == side else 0,
        rating_change=(battle.rating_change or 0) * (1 if attacked else -1),
        unread=battle.unread and not attacked,
        can_avenge=not (attacked or battle.avenged) and battle.attacker_id is not None,
    )
