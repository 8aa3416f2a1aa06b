"""A fight with a band: who meets whom and where, how it ends, and what a defeat costs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.march.banners import Rules
from rules.march.cards import Band, Counts
from rules.march.dice import Dice
from rules.war import Army, Battle, Side, Unit, Verdict, fight
from rules.war.grounds import FOUGHT_AS, Ground


class Meeting(NamedTuple):
    """The fight as the banners leave it."""

    ground: Ground
    ours: Counts
    theirs: Counts


class Outcome(NamedTuple):
    #: The totals that decided the battle: damage, or hit points left.
    ours: int
    theirs: int
    #: The share of the band's value that was lost, rounded up: 0 for a win or a draw.
    harm: int
    dead: Counts

    @property
    def won(self) -> bool:
        return not self.harm


def meet(
    rules: Rules,
    units: Sequence[Unit],
    companies: Counts,
    band: Band,
    sent: Collection[str],
    *,
    after_win: bool,
) -> Meeting:
    ours = {
        unit.key: count * (unit.key in sent) for unit, count in zip(units, companies, strict=True)
    }
    openers = {Ground.WALLS: rules.breaches_walls, Ground.FOREST: rules.clears_forest}
    ground = Ground.FIELD if openers.get(band.ground) in sent else band.ground
    share = rules.spared_by_duel * (len(sent) == 1) + rules.scared_by_win * after_win
    share += rules.buried_by_breach * (band.ground == Ground.WALLS != ground)
    absent = (sum(band.warriors) * share + 50) // 100 + ours.get(rules.ambushes, 0) // 2
    theirs = list(band.warriors)
    for _ in range(min(absent, sum(theirs) - 1)):
        theirs[theirs.index(max(theirs))] -= 1
    return Meeting(ground, tuple(ours.values()), tuple(theirs))


def melee_order(units: Sequence[Unit]) -> list[Unit]:
    """The sturdiest meet the enemy, which leaves the frail to strike unopposed."""
    melee = [unit for unit in units if not unit.ranged]
    return sorted(melee, key=lambda unit: -unit.hp - unit.armor)


def army_of(units: Sequence[Unit], counts: Counts) -> Army:
    return Army.of(dict(zip(units, counts, strict=True)), [unit.key for unit in melee_order(units)])


def battle_of(units: Sequence[Unit], meeting: Meeting, dice: Dice) -> Battle:
    ground, ours, theirs = meeting
    return fight(FOUGHT_AS[ground], army_of(units, ours), army_of(units, theirs), dice)


def outcome_of(units: Sequence[Unit], battle: Battle, value: int) -> Outcome:
    last = battle.rounds[-1]
    if battle.verdict is Verdict.DAMAGE:
        ours, theirs = (
            sum(strike.damage for strike in last.strikes if strike.side is side) for side in Side
        )
        dead = (0,) * len(units)
    else:
        ours, theirs = last.attacker.hp, last.defender.hp
        losses = battle.attacker.losses
        dead = tuple(losses[unit] for unit in units)
    if battle.winner is not Side.DEFENDER:
        return Outcome(ours, theirs, 0, dead)
    harm = value if battle.verdict is Verdict.FLIGHT else value - value * ours // theirs
    return Outcome(ours, theirs, harm, dead)


def cost_of(rules: Rules, harm: int, sent: Collection[str]) -> int:
    """The health that a defeat takes."""
    if not sent:
        return harm * rules.toll // 100
    return min(harm, rules.shielded_cost) if rules.shields in sent else harm
