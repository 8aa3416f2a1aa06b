"""The stock rungs, and the armies that their lessons teach."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from rules.war import Army, BattleRules
from rules.war.grounds import FOUGHT_AS, Ground
from rules.war.stars import Marks
from sandbox.month.armies import army_of, cheapest, price

#: The melee order of each lesson: one warrior of each type, and as many as it takes of the last.
LESSONS = (
    ("axe",),
    ("sword",),
    ("spear",),
    ("sword",),
    ("axe",),
    ("axe", "cavalry"),
    ("spear",),
    ("sword",),
    ("axe", "sword", "spear", "cavalry"),
    ("axe",),
)


class Rung(NamedTuple):
    place: int
    army: Army
    rules: BattleRules
    marks: Marks

    def taught(self, gold: int) -> Army:
        """What its lesson would buy."""
        *decoys, main = LESSONS[self.place - 1]
        first = dict.fromkeys(decoys, 1)
        left = max(0, gold - price(army_of(first)))
        return army_of(first | {main: left // price(army_of({main: 1}))})


@cache
def stock_rungs() -> list[Rung]:
    stock = import_module("armies.migrations.0015_carry_over").NEW_RUNGS.values()
    rungs = []
    for place, (ground, percent, counts, *_lessons) in enumerate(stock, start=1):
        army = army_of(counts)
        marks = Marks.against(price(army), percent)
        rungs.append(Rung(place, army, FOUGHT_AS[Ground(ground)], marks))
    return rungs


@cache
def safe_party(rung: Rung) -> Army:
    """The least that takes the third star 19 times in 20, or else all that the mark allows."""
    found = cheapest(rung.taught, rung.rules, rung.army, 0.95, rung.marks.three)
    return found or rung.taught(rung.marks.three)
