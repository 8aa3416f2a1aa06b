"""What fixes a run for everyone who plays it, and its stored form.

Format 1 is a JSON object: `format`, `seed`, `level`; `units`, with each type's stats; `names`, by
key and language; and `acts`, each with its `banners`, `deck`, `gate` and `keeper`. A card is the
list of its fields, and the first letter of its code tells its kind.
"""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass
from typing import Any

from django.utils.translation import get_language

from heroes_lib.text import isolate
from rules.march import Band, Card, Heart, Recruits, Road
from rules.march.road import Act
from rules.war import Speciality, Unit
from rules.war.grounds import Ground

FORMAT = 1


@dataclass(frozen=True)
class Setup:
    road: Road
    #: {key: {language: name}}
    names: Mapping[str, Mapping[str, str]]

    def name_of(self, key: str) -> str:
        names = self.names[key]
        return isolate(names.get(get_language() or "en") or names["en"])

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "seed": self.road.seed,
            "level": self.road.level,
            "units": [asdict(unit) for unit in self.road.units],
            "names": {unit.key: self.names[unit.key] for unit in self.road.units},
            "acts": [
                {
                    "banners": act.banners,
                    "deck": [astuple(card) for card in act.deck],
                    "gate": [astuple(band) for band in act.gate],
                    "keeper": act.keeper,
                }
                for act in self.road.acts
            ],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Setup":
        units = tuple(_load_unit(**stats) for stats in data["units"])
        acts = tuple(
            Act(
                tuple(act["banners"]),
                tuple(_load_card(*card) for card in act["deck"]),
                tuple(_load_band(*band) for band in act["gate"]),
                act["keeper"],
            )
            for act in data["acts"]
        )
        return cls(Road(data["seed"], data["level"], units, acts), data["names"])


def _load_unit(specialities: list[dict[str, Any]], **stats: Any) -> Unit:
    return Unit(**stats, specialities=tuple(Speciality(**each) for each in specialities))


def _load_band(code: str, value: int, ground: str, warriors: list[int]) -> Band:
    return Band(code, value, Ground(ground), tuple(warriors))


def _load_card(code: str, *fields: Any) -> Card:
    if code.startswith("R"):
        return Recruits(code, *fields)
    return Heart(code, *fields) if code.startswith("H") else _load_band(code, *fields)
