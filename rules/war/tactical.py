"""The Tactical battle: a volley, then a clash a round, until an army flees or all have struck."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random

from rules.war.army import Army
from rules.war.field import FieldArmy
from rules.war.outcome import Battle, Phase, Round, Side, Strike, Verdict, greater
from rules.war.units import Unit


def fight_tactical(attacker: Army, defender: Army, rng: Random) -> Battle:
    ours, theirs = FieldArmy(Side.ATTACKER, attacker, rng), FieldArmy(Side.DEFENDER, defender, rng)
    rounds = []
    for phase, strikes in _rounds(ours, theirs, rng):
        rounds.append(Round(phase, _combined(strikes), ours.standing, theirs.standing))
        if ours.flees or theirs.flees:
            break
    if ours.flees != theirs.flees:
        winner: Side | None = Side.DEFENDER if ours.flees else Side.ATTACKER
        verdict = Verdict.FLIGHT
    else:
        winner, verdict = greater(ours.standing.hp, theirs.standing.hp), Verdict.HIT_POINTS
    return Battle(ours.fate, theirs.fate, tuple(rounds), winner, verdict)


def _rounds(
    ours: FieldArmy, theirs: FieldArmy, rng: Random
) -> Iterator[tuple[Phase, list[Strike]]]:
    """Fights each round only when asked for it."""
    if ours.army.ranged or theirs.army.ranged:
        yield Phase.VOLLEY, _volley(ours, theirs)
    lines = zip_longest(ours.living(ours.army.line), theirs.living(theirs.army.line))
    first_unopposed = True
    for our_unit, their_unit in lines:
        if our_unit and their_unit:
            yield Phase.CLASH, _clash(ours, our_unit, theirs, their_unit)
            continue
        striking, unit, enemy = (ours, our_unit, theirs) if our_unit else (theirs, their_unit, ours)
        targets = _unopposed_targets(enemy, rng, archers_first=first_unopposed)
        first_unopposed = False
        yield Phase.UNOPPOSED, _strike_unopposed(striking, unit, enemy, targets)


def _volley(ours: FieldArmy, theirs: FieldArmy) -> list[Strike]:
    strikes = []
    for striking, enemy in ((ours, theirs), (theirs, ours)):
        everyone = [unit for unit, _ in enemy.army.troops]
        for unit in striking.army.ranged:
            strikes += enemy.take_scattered(unit, striking.alive(unit), everyone)
    ours.bury()
    theirs.bury()
    return strikes


def _clash(ours: FieldArmy, our_unit: Unit, theirs: FieldArmy, their_unit: Unit) -> list[Strike]:
    our_count, their_count = ours.alive(our_unit), theirs.alive(their_unit)
    pairs = min(our_count, their_count)
    # A blow doesn't depend on its striker's wounds, so who is paired with whom doesn't matter.
    return [
        *_melee(our_unit, our_count, pairs, theirs, [their_unit]),
        *_melee(their_unit, their_count, pairs, ours, [our_unit]),
    ]


def _strike_unopposed(
    striking: FieldArmy, unit: Unit, enemy: FieldArmy, targets: list[Unit]
) -> list[Strike]:
    count = striking.alive(unit)
    return _melee(unit, count, min(count, sum(map(enemy.alive, targets))), enemy, targets)


def _melee(
    striker: Unit, count: int, pairs: int, enemy: FieldArmy, targets: Sequence[Unit]
) -> list[Strike]:
    """The paired warriors strike; then those with no partner strike the survivors."""
    strikes = enemy.take_paired(striker, pairs, targets)
    enemy.bury()
    if count > pairs:
        strikes += enemy.take_scattered(striker, count - pairs, targets)
        enemy.bury()
    return strikes


def _unopposed_targets(enemy: FieldArmy, rng: Random, *, archers_first: bool) -> list[Unit]:
    """One enemy type; all the ranged types together count as one."""
    archers = enemy.living(enemy.army.ranged)
    if archers and archers_first:
        return archers
    groups = [archers, *([unit] for unit in enemy.living(enemy.army.line))]
    return rng.choice([group for group in groups if group])


def _combined(strikes: list[Strike]) -> tuple[Strike, ...]:
    """One entry for each striker and target, though a clash has two steps."""
    combined: dict[tuple[Side, str, str | None], Strike] = {}
    for strike in strikes:
        key = (strike.side, strike.striker, strike.target)
        if earlier := combined.get(key):
            strike = Strike(
                *key,
                blows=earlier.blows + strike.blows,
                damage=earlier.damage + strike.damage,
                kills=earlier.kills + strike.kills,
            )
        combined[key] = strike
    return tuple(combined.values())
