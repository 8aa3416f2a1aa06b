"""The warriors of one army during a Tactical battle. This scratch state never leaves the battle."""

from bisect import bisect_left
from collections.abc import Sequence
from random import Random

from rules.war.army import Army
from rules.war.blows import blow_table
from rules.war.outcome import Fate, Side, Standing, Strike
from rules.war.units import Unit


class FieldArmy:
    def __init__(self, side: Side, army: Army, rng: Random) -> None:
        self.side = side
        self.army = army
        self._rng = rng
        # A list of hit points per type is several times faster than an object per warrior.
        self._hp = {unit: [unit.hp] * count for unit, count in army.troops}

    def alive(self, unit: Unit) -> int:
        return len(self._hp[unit])

    def living(self, units: Sequence[Unit]) -> list[Unit]:
        return [unit for unit in units if self._hp[unit]]

    @property
    def standing(self) -> Standing:
        ranks = self._hp.values()
        return Standing(warriors=sum(map(len, ranks)), hp=sum(map(sum, ranks)))

    @property
    def flees(self) -> bool:
        return 2 * sum(map(len, self._hp.values())) < self.army.size

    @property
    def fate(self) -> Fate:
        survivors = {unit: len(rank) for unit, rank in self._hp.items()}
        return Fate(self.army, Army.of(survivors, self.army.order), self.flees)

    def take_paired(self, striker: Unit, blows: int, targets: Sequence[Unit]) -> list[Strike]:
        """One blow each on that many different warriors, picked at random among the targets."""
        warriors = sum(map(self.alive, targets))
        # Drawing is the slow part, so draw whichever are fewer: the struck or the spared.
        if 2 * blows <= warriors:
            return self._land(striker, self._rng.sample(range(warriors), blows), targets)
        spared = set(self._rng.sample(range(warriors), warriors - blows))
        picked = [number for number in range(warriors) if number not in spared]
        return self._land(striker, picked, targets)

    def take_scattered(self, striker: Unit, blows: int, targets: Sequence[Unit]) -> list[Strike]:
        """Each blow on any one of the targets' warriors, picked independently."""
        warriors = sum(map(self.alive, targets))
        picked = self._rng.choices(range(warriors), k=blows) if warriors else []
        return self._land(striker, picked, targets)

    def bury(self) -> None:
        """Until this is called the fallen stay as targets, so that blows land together."""
        self._hp = {unit: list(filter(None, rank)) for unit, rank in self._hp.items()}

    def _land(self, striker: Unit, picked: list[int], targets: Sequence[Unit]) -> list[Strike]:
        """`picked` numbers the targets' warriors through, one type after another."""
        strikes, first = [], 0
        picked.sort()
        for target in targets:
            rank = self._hp[target]
            end = first + len(rank)
            numbers = picked[bisect_left(picked, first) : bisect_left(picked, end)]
            struck = [number - first for number in numbers] if first else numbers
            first = end
            if not struck:
                continue
            hp_before, fallen_before = sum(rank), rank.count(0)
            blows = self._rng.choices(blow_table(striker, target), k=len(struck))
            for warrior, damage in zip(struck, blows, strict=True):
                left = rank[warrior] - damage
                rank[warrior] = left if left > 0 else 0
            damage, kills = hp_before - sum(rank), rank.count(0) - fallen_before
            strikes.append(
                Strike(self.side.enemy, striker.key, target.key, len(struck), damage, kills)
            )
        return strikes
