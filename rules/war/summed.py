"""Basic and Armored battles: the greater sum of damage wins, and the loser is halved."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from rules.war.army import Army
from rules.war.blows import blow_table
from rules.war.outcome import Battle, Fate, Phase, Round, Side, Standing, Strike, Verdict, greater

_Striking = Callable[[Side, Army, Army, Random], Iterator[Strike]]


def fight_basic(attacker: Army, defender: Army, rng: Random) -> Battle:
    return _fight(_bare_rolls, attacker, defender, rng)


def fight_armored(attacker: Army, defender: Army, rng: Random) -> Battle:
    return _fight(_blows_through_armor, attacker, defender, rng)


def _bare_rolls(side: Side, army: Army, enemy: Army, rng: Random) -> Iterator[Strike]:
    for unit, count in army.troops:
        yield Strike(side, unit.key, None, count, sum(rng.choices(unit.rolls, k=count)))


def _blows_through_armor(side: Side, army: Army, enemy: Army, rng: Random) -> Iterator[Strike]:
    targets, weights = zip(*enemy.troops, strict=True)
    for unit, count in army.troops:
        picks = Counter(rng.choices(range(len(targets)), weights, k=count))
        for index, blows in sorted(picks.items()):
            damage = sum(rng.choices(blow_table(unit, targets[index]), k=blows))
            yield Strike(side, unit.key, targets[index].key, blows, damage)


def _fight(striking: _Striking, attacker: Army, defender: Army, rng: Random) -> Battle:
    attack = tuple(striking(Side.ATTACKER, attacker, defender, rng))
    defence = tuple(striking(Side.DEFENDER, defender, attacker, rng))
    winner = greater(sum(each.damage for each in attack), sum(each.damage for each in defence))
    fates = [
        Fate(army, army.halved() if winner is side.enemy else army)
        for side, army in zip(Side, (attacker, defender), strict=True)
    ]
    standings = [Standing(fate.after.size, fate.after.totals.hp) for fate in fates]
    only_round = Round(Phase.SUM, attack + defence, *standings)
    return Battle(fates[0], fates[1], (only_round,), winner, Verdict.DAMAGE)
