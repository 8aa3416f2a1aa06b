"""What a forecast costs, worked out from the armies alone, so that no result depends on a clock.

The model counts the engine's steps, taking the dearer branch wherever the dice decide. It prices
ranks, and so overstates the small armies that fight as rosters.
`python -m benchmarks.cost_model` holds its figures against the clock.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import sqrt
from typing import NamedTuple

from battles.forecast.ranks import HEAVIEST_SHOWER, SHORTFALL, dice_limit
from battles.forecast.rosters import LONGEST
from rules.war import Army, BattleRules, Unit
from rules.war.blows import blow_table
from rules.war.errors import EmptyArmyError

_Troops = Sequence[tuple[Unit, int]]

MAX_RUNS = 10_000
_LARGEST_BATCH = 2_000
#: The size of a batch's largest array. The engine holds a few such at once, at 8 bytes a cell.
_BATCH_CELLS = 500_000
#: Rosters are fastest while all of a side's fit in the processor's cache.
_ROSTER_CELLS = 200_000

# Seconds, measured on the machine that docs/figures.md names.
_PAIRING = 20e-6
_ROLL = 0.25e-6
_CALL = 10e-6
_CELL = 5e-9
_DRAW = 50e-9
_DIE = 40e-9


class _Step(NamedTuple):
    #: NumPy calls cost the same for a batch of any size.
    calls: float = 0
    #: The rest are for each run: array cells passed over, counts drawn and single dice rolled.
    cells: float = 0
    draws: float = 0
    dice: float = 0

    @property
    def per_run(self) -> float:
        return self.cells * _CELL + self.draws * _DRAW + self.dice * _DIE


@dataclass(frozen=True, slots=True)
class Cost:
    #: In seconds.
    setup: float
    per_run: float
    #: How many runs fit in memory together.
    batch: int

    def of(self, runs: int) -> float:
        return self.setup + runs * self.per_run

    def runs_within(self, budget: float) -> int:
        return int(max(1, min(MAX_RUNS, (budget - self.setup) / self.per_run)))


def affordable_runs(
    rules: BattleRules, attacker: Army, defender: Army, budget: float = 0.06
) -> int:
    """How many runs fit in about `budget` seconds: from 1 to `MAX_RUNS`."""
    return cost_of(rules, attacker, defender).runs_within(budget)


def cost_of(rules: BattleRules, attacker: Army, defender: Army) -> Cost:
    """The same for every melee order."""
    if not attacker.troops or not defender.troops:
        raise EmptyArmyError
    sides = ((attacker, defender), (defender, attacker))
    steps = [step for army, enemy in sides for step in _steps(rules, army, enemy)]
    tables = 0.0
    if rules != BattleRules.BASIC:
        tables = sum(
            len(enemy.troops) * (_PAIRING + _ROLL * len(unit.rolls))
            for army, enemy in sides
            for unit, _ in army.troops
        )
    batch = int(max(1, min(_LARGEST_BATCH, _BATCH_CELLS / max(step.cells for step in steps))))
    longest = max(count for army, _ in sides for _, count in army.troops)
    if rules == BattleRules.TACTICAL and longest <= LONGEST:
        batch = min(batch, roster_batch(max(len(army.troops) for army, _ in sides), longest))
    per_batch = _CALL * sum(step.calls for step in steps)
    return Cost(tables + per_batch, per_batch / batch + sum(step.per_run for step in steps), batch)


def roster_batch(types: int, longest: int) -> int:
    return max(1, min(_LARGEST_BATCH, _ROSTER_CELLS // (types * longest)))


def _steps(rules: BattleRules, army: Army, enemy: Army) -> Iterator[_Step]:
    """The work of one army's blows, and of counting the enemy's dead."""
    types = len(enemy.troops)
    yield _Step(calls=4 * types + 4, cells=10 * types)
    if rules == BattleRules.TACTICAL:
        yield from _Tactics(army, enemy).steps()
        return
    for unit, count in army.troops:
        faces = len(unit.rolls)
        if rules == BattleRules.ARMORED:
            faces = len(set().union(*(blow_table(unit, target) for target, _ in enemy.troops)))
        # A count of many warriors takes about twice as long to draw as a count of few.
        yield _Step(calls=3, cells=min(count, faces), draws=min(count, 2 * faces))


class _Tactics:
    """The steps of one army's blows in a Tactical battle."""

    def __init__(self, army: Army, enemy: Army) -> None:
        self._army, self._enemy = army, enemy
        self._width = max(unit.hp for unit, _ in enemy.troops) + 1
        self._damages = 1 + max(
            min(blow_table(unit, target)[-1], target.hp)
            for (unit, _), (target, _) in product(army.troops, enemy.troops)
        )
        self._arrows_each = sum(count for unit, count in army.troops if unit.ranged) / enemy.size

    def steps(self) -> Iterator[_Step]:
        troops = self._enemy.troops
        yield _Step(calls=10, cells=len(troops) * self._width)
        archers = [(unit, count) for unit, count in troops if unit.ranged]
        groups = [[(unit, count)] for unit, count in troops if not unit.ranged]
        groups += [archers] if archers else []
        for unit, count in self._army.troops:
            if unit.ranged:
                yield self._scattered(count, troops)
            else:
                melees = (self._melee(count, group) for group in groups)
                yield max(melees, key=lambda step: step.per_run)

    def _melee(self, strikers: int, targets: _Troops) -> _Step:
        opponents = sum(count for _, count in targets)
        # A lot is the warriors of a type with equal hit points. A lone type strikes the unhurt.
        lots = min(strikers, sum(min(count, unit.hp) for unit, count in targets))
        if len(self._army.troops) == 1:
            lots = min(lots, len(targets))
        paired = _Step(
            calls=12 + 2 * (self._width * len(self._enemy.troops)).bit_length(),
            cells=4 * (len(self._enemy.troops) + len(targets) * self._width) + lots * self._damages,
            draws=min(lots * self._damages, lots + strikers * (1 + self._damages / 8)),
        )
        if len(self._army.line) > len(self._enemy.line):
            # An unopposed strike may find its target all but wiped out.
            spare = float(strikers)
        else:
            spare = strikers - opponents * max(0, 1 - self._arrows_each)
        return _total([paired, self._scattered(spare, targets)]) if spare > 0 else paired

    def _scattered(self, blows: float, targets: _Troops) -> _Step:
        blows_each = blows / sum(count for _, count in targets)
        limit = dice_limit(self._width - 1)
        steps = [_Step(calls=15, draws=len(targets))]
        for unit, count in targets:
            dice = blows_each * count
            if dice > limit:
                left = SHORTFALL * sqrt(dice)
                steps.append(self._showers(unit, count, blows_each, twice=left > limit))
                dice = limit if blows_each > HEAVIEST_SHOWER else min(limit, left)
            steps.append(_Step(cells=3 * self._width * min(1, dice), dice=dice))
        return _total(steps)

    def _showers(self, target: Unit, count: int, blows_each: float, *, twice: bool) -> _Step:
        """Showers repeat while they are of the heaviest, or leave too many blows for dice."""
        showers = 1 + twice + min(blows_each, target.hp) // HEAVIEST_SHOWER
        # How many different numbers of hits the warriors take.
        hits = 4 + 2 * min(blows_each, HEAVIEST_SHOWER)
        lots = min(count, target.hp * hits)
        return _Step(
            calls=showers * (10 + 2 * hits),
            cells=showers * self._width * (3 * hits + lots),
            draws=showers * lots * min(target.hp, 2 * self._damages) / 2,
        )


def _total(steps: Iterable[_Step]) -> _Step:
    return _Step(*map(sum, zip(*steps, strict=True)))
