from armies.models.army import MAX_ARMIES, Army, Troop
from armies.models.commander import Commander
from armies.models.game_settings import GameSettings
from armies.models.ledger import LedgerEntry
from armies.models.unit_type import Counts, UnitType, UnitTypes, by_unit, prices_of

__all__ = [
    "MAX_ARMIES",
    "Army",
    "Commander",
    "Counts",
    "GameSettings",
    "LedgerEntry",
    "Troop",
    "UnitType",
    "UnitTypes",
    "by_unit",
    "prices_of",
]
