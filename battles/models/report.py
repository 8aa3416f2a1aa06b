"""A battle report and its stored form.

Format 1 is a JSON object: `format`, `rules`, `winner`, `verdict`; `units`, each type's names and
stats by key; `attacker` and `defender`, with names, melee order and counts before and after; and
`rounds`, each with its phase, strikes and both armies' standing.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import get_language

from armies.models import UnitTypes
from armies.models.languages import in_viewers_language
from heroes_lib.text import isolate
from rules import war
from rules.war import BattleRules, Fate, Phase, Round, Side, Standing, Strike

FORMAT = 1


@dataclass(frozen=True)
class Party:
    """Who stood on one side, by the names that they had then."""

    commander: str
    army: str
    computer: bool = False
    #: Not a part of the stored form.
    commander_ru: str = ""
    army_ru: str = ""

    @property
    def name(self) -> str:
        return in_viewers_language(self.commander, self.commander_ru)

    @property
    def army_name(self) -> str:
        return in_viewers_language(self.army, self.army_ru)


@dataclass(frozen=True)
class Report:
    rules: BattleRules
    battle: war.Battle
    parties: Mapping[Side, Party]
    #: {key: {language: name}}
    unit_names: Mapping[str, Mapping[str, str]]

    def unit_name(self, key: str) -> str:
        names = self.unit_names[key]
        return isolate(names.get(get_language() or "en") or names["en"])

    def to_json(self) -> dict[str, Any]:
        fates = {side: self.battle.fate(side) for side in Side}
        units = {unit for fate in fates.values() for unit, _ in fate.before.troops}
        return {
            "format": FORMAT,
            "rules": self.rules,
            "winner": self.battle.winner,
            "verdict": self.battle.verdict,
            "units": {
                unit.key: {"names": self.unit_names[unit.key], "stats": asdict(unit)}
                for unit in units
            },
            **{side: _dump_side(self.parties[side], fates[side]) for side in Side},
            "rounds": [asdict(each) for each in self.battle.rounds],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Report":
        units = {key: _load_unit(**entry["stats"]) for key, entry in data["units"].items()}
        return cls(
            BattleRules(data["rules"]),
            war.Battle(
                attacker=_load_fate(data["attacker"], units),
                defender=_load_fate(data["defender"], units),
                rounds=tuple(_load_round(each) for each in data["rounds"]),
                winner=data["winner"] and Side(data["winner"]),
                verdict=war.Verdict(data["verdict"]),
            ),
            {
                side: Party(data[side]["commander"], data[side]["army"], data[side]["computer"])
                for side in Side
            },
            {key: entry["names"] for key, entry in data["units"].items()},
        )


def names_of(unit_types: UnitTypes) -> dict[str, dict[str, str]]:
    return {key: {"en": each.name_en, "ru": each.name_ru} for key, each in unit_types.items()}


def _dump_side(party: Party, fate: Fate) -> dict[str, Any]:
    return {
        "commander": party.commander,
        "army": party.army,
        "computer": party.computer,
        "order": fate.before.order,
        "before": {unit.key: count for unit, count in fate.before.troops},
        "after": {unit.key: count for unit, count in fate.after.troops},
        "fled": fate.fled,
    }


def _load_fate(data: Mapping[str, Any], units: Mapping[str, war.Unit]) -> Fate:
    before, after = (
        war.Army.of({units[key]: count for key, count in data[when].items()}, data["order"])
        for when in ("before", "after")
    )
    return Fate(before, after, data["fled"])


def _load_unit(specialities: list[dict[str, Any]], **stats: Any) -> war.Unit:
    return war.Unit(**stats, specialities=tuple(war.Speciality(**each) for each in specialities))


def _load_round(data: Mapping[str, Any]) -> Round:
    return Round(
        Phase(data["phase"]),
        tuple(Strike(**strike | {"side": Side(strike["side"])}) for strike in data["strikes"]),
        Standing(**data["attacker"]),
        Standing(**data["defender"]),
    )
