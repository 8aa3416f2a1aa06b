"""A batch of Tactical battles, fought in step: the counterpart of `rules.war.tactical`."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.random import Generator

from battles.forecast import ranks, rosters
from battles.forecast.armies import Armies
from battles.forecast.batches import NOBODY, ArmyBatch
from battles.forecast.blows import BlowTables
from battles.forecast.draws import Flags, Ints
from battles.forecast.outcomes import Fates, Outcomes
from rules.war import Army


def fight_tactical(
    attacker: Army, defender: Army, batches: Iterable[int], rng: Generator
) -> Iterator[Outcomes]:
    ours = Armies.of(list(attacker.counts), [attacker])
    theirs = Armies.of(list(defender.counts), [defender])
    to_us = BlowTables.between(theirs.units, ours.units)
    to_them = BlowTables.between(ours.units, theirs.units)
    for batch in batches:
        copies = np.zeros(batch, dtype=np.int64)
        yield fight_batch(ours[copies], theirs[copies], to_us, to_them, rng)


def fight_batch(
    attackers: Armies, defenders: Armies, to_us: BlowTables, to_them: BlowTables, rng: Generator
) -> Outcomes:
    """Each of the attackers against the defender in the same row."""
    small = max(attackers.counts.max(), defenders.counts.max()) <= rosters.LONGEST
    form = rosters.Rosters if small else ranks.Ranks
    ours, theirs = ArmyBatch(attackers, form, to_us, rng), ArmyBatch(defenders, form, to_them, rng)
    return _judged(ours, theirs, _volley(ours, theirs) + _melee(ours, theirs))


def _volley(ours: ArmyBatch, theirs: ArmyBatch) -> int:
    """Returns the number of rounds fought, over all the battles."""
    for army, enemy in ((ours, theirs), (theirs, ours)):
        for striker in np.flatnonzero(army.ranged).tolist():
            enemy.take_arrows(striker, army.counts[:, striker])
    return int(np.count_nonzero(ours.counts @ ours.ranged + theirs.counts @ theirs.ranged))


def _melee(ours: ArmyBatch, theirs: ArmyBatch) -> int:
    """Returns the number of rounds fought, over all the battles."""
    rounds = 0
    places = max(int(np.count_nonzero(~army.ranged)) for army in (ours, theirs))
    # The volley wipes out different types in different battles, so each has its own lines.
    first_unopposed = np.ones(len(ours.alive), dtype=np.bool_)
    for our_types, their_types in zip(ours.line_up(places), theirs.line_up(places), strict=True):
        going_on = ~(ours.flees | theirs.flees)
        we_strike = going_on & (our_types != NOBODY)
        they_strike = going_on & (their_types != NOBODY)
        if not (fighting := np.count_nonzero(we_strike | they_strike)):
            break
        # Both aim before either's blows land, as they strike at the same moment.
        attack = _aim(ours, our_types, we_strike, theirs, their_types, first_unopposed)
        defence = _aim(theirs, their_types, they_strike, ours, our_types, first_unopposed)
        theirs.take_melee(*attack)
        ours.take_melee(*defence)
        first_unopposed &= we_strike == they_strike
        rounds += int(fighting)
    return rounds


def _aim(
    army: ArmyBatch,
    types: Ints,
    strikes: Flags,
    enemy: ArmyBatch,
    enemy_types: Ints,
    archers_first: Flags,
) -> tuple[Ints, Ints, Ints, Flags]:
    """The battles in which the army strikes; in each its type, its warriors and their targets."""
    runs = np.flatnonzero(strikes)
    targets = enemy.only(enemy_types[runs])
    if (unopposed := enemy_types[runs] == NOBODY).any():
        free = runs[unopposed]
        targets[unopposed] = enemy.unopposed_targets(free, archers_first[free])
    return runs, types[runs], army.alive[runs, types[runs]], targets


def _judged(ours: ArmyBatch, theirs: ArmyBatch, rounds: int) -> Outcomes:
    we_fled, they_fled = ours.flees, theirs.flees
    lead = np.where(we_fled == they_fled, ours.hp - theirs.hp, np.where(we_fled, -1, 1))
    return Outcomes(
        attacker=Fates(lead > 0, we_fled, ours.counts - ours.alive, ours.hp),
        defender=Fates(lead < 0, they_fled, theirs.counts - theirs.alive, theirs.hp),
        rounds=rounds,
        blows=ours.blows_taken + theirs.blows_taken,
    )
