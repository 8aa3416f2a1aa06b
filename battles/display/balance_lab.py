"""The balance lab's heat maps and warnings."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from armies.models import UnitType, UnitTypes
from armies.models.unit_type import MAX_PRICE, prices_of
from battles.display.simulator import simulator_query
from battles.forecast.balance import (
    Basis,
    Finding,
    FindingKind,
    Study,
    balanced_price,
    duel_army,
    study,
)
from battles.models import RULES_NAMES
from heroes_lib.workers import compute
from rules.war import BattleRules

_NOTABLE_CHANGE = 0.1
_HEAT_STEPS = 6


class Cell(NamedTuple):
    percent: int
    heat: int
    #: In percentage points, where it is notable.
    change: int
    warriors: int
    rivals: int
    #: The simulator's query. Empty for stats that are only previewed, as it doesn't know them.
    simulation: str


class HeatMap(NamedTuple):
    caption: str
    #: Each type's key, name and cells. The cell against itself is None.
    rows: list[tuple[str, str, list[Cell | None]]]


class Section(NamedTuple):
    title: str
    maps: list[HeatMap]


class Notice(NamedTuple):
    text: str
    #: "new", "gone", or empty where the change makes no difference to it.
    status: str


class Lab:
    """The unit table as it is and, where a change is previewed, as it would be."""

    def __init__(self, current: UnitTypes, edited: UnitType | None = None) -> None:
        proposed = {**current, edited.key: edited} if edited else {}
        self._names = {key: each.name for key, each in (proposed or current).items()}
        self._current, self._proposed, self._edited = current, proposed, edited
        self._saved_units = {each.unit for each in current.values()}
        self._before = compute(study, prices_of(current)) if current else None
        self._after = compute(study, prices_of(proposed)) if edited else None
        self.balanced_price = edited and compute(
            balanced_price, edited.unit, prices_of(proposed), prices_of(current), MAX_PRICE
        )

    @property
    def stays_lopsided(self) -> bool:
        """Even at the balanced price the edited type newly beats every other on some ground."""
        if not (self._edited and self.balanced_price):
            return False
        prices = {**prices_of(self._proposed), self._edited.unit: self.balanced_price}
        before = self._before.findings if self._before else ()
        return any(
            (each.kind, each.unit) == (FindingKind.BEATS_ALL, self._edited.key)
            for each in compute(study, prices).findings
            if each not in before
        )

    def sections(self) -> list[Section]:
        bases = {Basis.GOLD: _("equal gold"), Basis.NUMBERS: _("equal numbers")}
        return [
            Section(f"{RULES_NAMES[rules]}: {words}", self._maps(rules, basis))
            for basis, words in bases.items()
            for rules in BattleRules
        ]

    def best_buys(self) -> list[tuple[str, list[str]]]:
        studies = [each for each in (self._before, self._after) if each]
        return [
            (str(RULES_NAMES[rules]), [self._names[each.best_buy(rules)] for each in studies])
            for rules in BattleRules
        ]

    def notices(self) -> list[Notice]:
        before = self._before.findings if self._before else ()
        after = self._after.findings if self._after else before
        return [
            *(Notice(self._words(each), "new") for each in after if each not in before),
            *(Notice(self._words(each), "") for each in after if each in before),
            *(Notice(self._words(each), "gone") for each in before if each not in after),
        ]

    def _maps(self, rules: BattleRules, basis: Basis) -> list[HeatMap]:
        def cell(found: Study, table: UnitTypes, row: str, column: str) -> Cell | None:
            if row == column:
                return None
            share = earlier = found.wins(rules, basis, row, column)
            if self._before and {row, column} <= set(self._before.keys):
                earlier = self._before.wins(rules, basis, row, column)
            ours = duel_army(basis, table[row].unit, table[row].price, table[column].price)
            theirs = duel_army(basis, table[column].unit, table[column].price, table[row].price)
            are_saved = {table[row].unit, table[column].unit} <= self._saved_units
            return Cell(
                round(100 * share),
                round(_HEAT_STEPS * share),
                round(100 * (share - earlier)) if abs(share - earlier) >= _NOTABLE_CHANGE else 0,
                ours.size,
                theirs.size,
                urlencode(simulator_query(rules, ours, theirs)) if are_saved else "",
            )

        studies = (
            (_("Before") if self._after else _("Now"), self._before, self._current),
            (_("After"), self._after, self._proposed),
        )
        return [
            HeatMap(
                caption,
                [
                    (row, self._names[row], [cell(found, table, row, each) for each in found.keys])
                    for row in found.keys
                ],
            )
            for caption, found, table in studies
            if found and table
        ]

    def _words(self, finding: Finding) -> str:
        sentences = {
            FindingKind.BEATS_ALL: _(
                "“%(unit)s” beats every other type at this price (%(rules)s)."
            ),
            FindingKind.LOSES_TO_ALL: _(
                "“%(unit)s” loses to every other type at this price (%(rules)s)."
            ),
            FindingKind.BEST_BUY_EVERYWHERE: _("“%(unit)s” is the best buy under every rule set."),
            FindingKind.WORTH_BUYING_NOWHERE: _("“%(unit)s” is worth buying under no rule set."),
            FindingKind.CANNOT_HURT: _("“%(unit)s” can't hurt “%(other)s” where armor counts."),
        }
        return sentences[finding.kind] % {
            "unit": self._names[finding.unit],
            "other": finding.other and self._names[finding.other],
            "rules": finding.rules and RULES_NAMES[finding.rules],
        }
