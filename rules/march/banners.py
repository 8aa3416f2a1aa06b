"""The rules that can be bent, and the banners that bend them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any


@dataclass(frozen=True, slots=True)
class Rules:
    """A text names a company by its unit's key. Shares are in percent."""

    most_in_company: int = 9

    # Before a fight
    #: Where this company goes, a band behind walls is met in the open field.
    breaches_walls: str = ""
    #: The share of such a band on whom the walls fall.
    buried_by_breach: int = 0
    #: Where this company goes, a band in the forest is met in the open field.
    clears_forest: str = ""
    #: Where this company goes, every two of its warriors fell one of the band beforehand.
    ambushes: str = ""
    #: The share of a band that stands aside when one company comes alone.
    spared_by_duel: int = 0
    #: The share of a band that runs away when the turn's last fight was won.
    scared_by_win: int = 0

    # Who may fight again
    fights_twice: str = ""
    #: At this health or less every company may fight twice a turn.
    desperate_at: int = 0
    lone_losers_stay_fresh: bool = False
    hearts_refresh: bool = False

    # What a fight costs and gives
    #: Where this company goes, a defeat costs at most `shielded_cost`.
    shields: str = ""
    shielded_cost: int = 0
    #: The share of its value that a band takes when nobody is sent, rounded down.
    toll: int = 100
    health_for_field_win: int = 0
    extra_healing: int = 0
    dead_return: bool = False
    recruits_for_lone_win: int = 0
    recruits_for_defeat: int = 0

    # Other recruits
    extra_recruits: int = 0
    recruits_for_skip: int = 0
    recruits_for_rest: int = 0
    #: So much healing that found no room brings a recruit.
    healing_per_recruit: int = 0


#: What each changes. Stored runs are replayed, so a banner that plays otherwise needs a new key.
BANNERS: Mapping[str, Mapping[str, Any]] = {
    "ram": {"breaches_walls": "axe", "buried_by_breach": 25},
    "torch": {"clears_forest": "archer"},
    "ambush": {"ambushes": "spear"},
    "duel": {"spared_by_duel": 33},
    "terror": {"scared_by_win": 20},
    "spurs": {"fights_twice": "cavalry"},
    "last_stand": {"desperate_at": 8},
    "feint": {"lone_losers_stay_fresh": True},
    "campfire": {"hearts_refresh": True, "extra_healing": 1},
    "shield_wall": {"shields": "sword", "shielded_cost": 3},
    "ransom": {"toll": 67},
    "harvest": {"health_for_field_win": 2},
    "surgeon": {"dead_return": True},
    "turncoats": {"recruits_for_lone_win": 1},
    "vengeance": {"recruits_for_defeat": 1},
    "levy": {"extra_recruits": 1, "most_in_company": 10},
    "horn": {"recruits_for_skip": 1},
    "reserve": {"recruits_for_rest": 1},
    "alms": {"healing_per_recruit": 3},
}


def company_of(banner: str) -> str | None:
    """The company without which the banner would do nothing."""
    return next((value for value in BANNERS[banner].values() if isinstance(value, str)), None)


@cache
def bent_by(banners: tuple[str, ...]) -> Rules:
    rules = Rules()
    for banner in banners:
        rules = replace(rules, **BANNERS[banner])
    return rules
