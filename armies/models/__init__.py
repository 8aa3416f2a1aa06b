from armies.models.army import MAX_ARMIES, Army, Troop
from armies.models.commander import Commander, HiddenName, Rung
from armies.models.feats import EarnedFeat
from armies.models.game_settings import GameSettings
from armies.models.ledger import LedgerEntry
from armies.models.unit_type import Counts, UnitPicture, UnitType, UnitTypes, by_unit, prices_of
from armies.models.wounded import Wounded

__all__ = [
    "MAX_ARMIES",
    "Army",
    "Commander",
    "Counts",
    "EarnedFeat",
    "GameSettings",
    "HiddenName",
    "LedgerEntry",
    "Rung",
    "Troop",
    "UnitPicture",
    "UnitType",
    "UnitTypes",
    "Wounded",
    "by_unit",
    "prices_of",
]
