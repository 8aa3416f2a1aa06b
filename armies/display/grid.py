"""The −/+ grid, as a template draws it."""

from typing import NamedTuple

from django.forms import BoundField
from django.utils.translation import pgettext_lazy

from rules.war import Unit

#: How much of a type one press moves.
STEP_NAMES = {"one": "1", "ten": "10", "half": "½", "all": pgettext_lazy("a press moves", "all")}


class Cell(NamedTuple):
    #: What the names of the column's fields begin with.
    column: str
    field: BoundField
    is_marked: bool


class Row(NamedTuple):
    unit: Unit
    name: str
    price: int
    #: How many there are to place, and how many of them are in no cell.
    limit: int
    rest: int
    cells: list[Cell]
