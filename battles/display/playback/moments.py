"""A battle's stored events, cut into the steps that a playback shows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import zip_longest

from rules.war import Army, Battle, Side, Strike, Unit, Verdict


class Kind(StrEnum):
    LINES = "lines"
    #: One type of each army adds its blows to the total of a Basic or Armored battle.
    SUM = "sum"
    VOLLEY = "volley"
    CLASH = "clash"
    UNOPPOSED = "unopposed"
    END = "end"


@dataclass(frozen=True)
class Force:
    """One army at one moment."""

    #: The living by unit key, front rank first. A type that has been wiped out stays, with 0.
    counts: Mapping[str, int]
    hp: int
    damage_dealt: int = 0

    @property
    def warriors(self) -> int:
        return sum(self.counts.values())


@dataclass(frozen=True)
class Moment:
    kind: Kind
    #: Both armies, once the strikes have landed.
    forces: Mapping[Side, Force]
    strikes: tuple[Strike, ...] = ()

    def strikers(self, side: Side) -> set[str]:
        return {strike.striker for strike in self.strikes if strike.side is side}

    def engaged(self, side: Side) -> set[str]:
        """The types that leave their places to fight hand to hand."""
        if self.kind is Kind.UNOPPOSED and not self.strikers(side):
            return {strike.target for strike in self.strikes if strike.target}
        return set() if self.kind is Kind.VOLLEY else self.strikers(side)


def formation(army: Army) -> tuple[Unit, ...]:
    return army.line + army.ranged


def moments_of(battle: Battle) -> list[Moment]:
    moments = [Moment(Kind.LINES, {side: _force(battle.fate(side).before) for side in Side})]
    for kind, strikes, hp in _steps(battle):
        forces = {
            side: _after(force, side, strikes, hp.get(side, force.hp))
            for side, force in moments[-1].forces.items()
        }
        moments.append(Moment(kind, forces, strikes))
    last = {side: _at_the_end(force, battle, side) for side, force in moments[-1].forces.items()}
    return [*moments, Moment(Kind.END, last)]


def _steps(battle: Battle) -> Iterator[tuple[Kind, tuple[Strike, ...], dict[Side, int]]]:
    """Each step's strikes, and the hit points that they leave if they wound anyone."""
    if battle.verdict is not Verdict.DAMAGE:
        for each in battle.rounds:
            hp = {Side.ATTACKER: each.attacker.hp, Side.DEFENDER: each.defender.hp}
            yield Kind(each.phase), each.strikes, hp
        return
    # The one round is shown a type at a time, so that the totals can be seen to grow.
    for units in zip_longest(*(formation(battle.fate(side).before) for side in Side)):
        turn = {(side, unit.key) for side, unit in zip(Side, units, strict=True) if unit}
        strikes = battle.rounds[0].strikes
        yield Kind.SUM, tuple(each for each in strikes if (each.side, each.striker) in turn), {}


def _force(army: Army) -> Force:
    counts = army.counts
    return Force({unit.key: counts[unit] for unit in formation(army)}, army.totals.hp)


def _after(force: Force, side: Side, strikes: tuple[Strike, ...], hp: int) -> Force:
    killed: Counter[str | None] = Counter()
    for strike in strikes:
        if strike.side is not side:
            killed[strike.target] += strike.kills
    dealt = sum(strike.damage for strike in strikes if strike.side is side)
    counts = {key: count - killed[key] for key, count in force.counts.items()}
    return Force(counts, hp, force.damage_dealt + dealt)


def _at_the_end(force: Force, battle: Battle, side: Side) -> Force:
    left = {unit.key: count for unit, count in battle.fate(side).after.troops}
    counts = {key: left.get(key, 0) for key in force.counts}
    return replace(force, counts=counts, hp=getattr(battle.rounds[-1], side).hp)
