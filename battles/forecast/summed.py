"""Batches of Basic and Armored battles: the counterpart of `rules.war.summed`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Flags, Floats, Ints, row_sums
from battles.forecast.outcomes import Fates, Outcomes
from rules.war import Army
from rules.war.blows import blow_table


@dataclass(frozen=True, slots=True)
class _Dice:
    """The warriors of one type, as so many loaded dice."""

    count: int
    faces: Ints
    odds: Floats

    @classmethod
    def of(cls, count: int, weights_by_damage: Floats | Ints) -> "_Dice":
        faces = np.flatnonzero(weights_by_damage)
        return cls(count, faces, weights_by_damage[faces] / weights_by_damage.sum())

    def sums(self, batch: int, rng: Generator) -> Ints:
        if self.count < len(self.faces):
            return row_sums(rng.choice(self.faces, (batch, self.count), p=self.odds))
        return rng.multinomial(self.count, self.odds, size=batch) @ self.faces


def fight_basic(
    attacker: Army, defender: Army, batches: Iterable[int], rng: Generator
) -> Iterator[Outcomes]:
    return _fight(attacker, _bare_rolls(attacker), defender, _bare_rolls(defender), batches, rng)


def fight_armored(
    attacker: Army, defender: Army, batches: Iterable[int], rng: Generator
) -> Iterator[Outcomes]:
    attack, defence = _through_armor(attacker, defender), _through_armor(defender, attacker)
    return _fight(attacker, attack, defender, defence, batches, rng)


def _bare_rolls(army: Army) -> list[_Dice]:
    return [_Dice.of(count, np.bincount(unit.rolls)) for unit, count in army.troops]


def _through_armor(army: Army, enemy: Army) -> list[_Dice]:
    """Picking a target and rolling against it is one roll of a die that mixes the tables."""
    dice = []
    targets, weights = zip(*enemy.troops, strict=True)
    for unit, count in army.troops:
        blows = np.ravel([blow_table(unit, target) for target in targets])
        dice.append(_Dice.of(count, np.bincount(blows, np.repeat(weights, len(unit.rolls)))))
    return dice


def _fight(
    attacker: Army,
    attack: list[_Dice],
    defender: Army,
    defence: list[_Dice],
    batches: Iterable[int],
    rng: Generator,
) -> Iterator[Outcomes]:
    for batch in batches:
        lead = _damage(attack, batch, rng) - _damage(defence, batch, rng)
        yield Outcomes(
            attacker=_fates(attacker, won=lead > 0, lost=lead < 0),
            defender=_fates(defender, won=lead < 0, lost=lead > 0),
            rounds=batch,
            blows=batch * (attacker.size + defender.size),
        )


def _damage(army: list[_Dice], batch: int, rng: Generator) -> Ints:
    return sum((dice.sums(batch, rng) for dice in army), np.zeros(batch, dtype=np.int64))


def _fates(army: Army, *, won: Flags, lost: Flags) -> Fates:
    left = army.halved().counts
    fallen = [count - left[unit] for unit, count in army.troops]
    return Fates(won, np.zeros_like(won), np.outer(lost, fallen))
