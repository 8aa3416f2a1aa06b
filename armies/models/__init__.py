from armies.models.army import MAX_ARMIES, Army, Troop
from armies.models.commander import Commander
from armies.models.game_settings import GameSettings
from armies.models.ledger import LedgerEntry
from armies.models.name_tail import NameTail
from armies.models.unit_type import UnitType, UnitTypes

__all__ = [
    "MAX_ARMIES",
    "Army",
    "Commander",
    "GameSettings",
    "LedgerEntry",
    "NameTail",
    "Troop",
    "UnitType",
    "UnitTypes",
]
