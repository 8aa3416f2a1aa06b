"""The feats of the battlefield. Each takes a win over an army that costs at least as much."""

from rules.feats import Feat
from rules.war import Army, Battle, Phase, Side
from rules.war.recruiting import Prices, price_of

#: Against fewer, one lucky roll would do.
LEAST_ENEMIES = 20
GIANT, OUTNUMBERED = 1.5, 1.5


def of_battle(battle: Battle, prices: Prices) -> set[Feat]:
    """Those of the winner."""
    if battle.winner is None:
        return set()
    ours, theirs = battle.fate(battle.winner), battle.fate(battle.winner.enemy)
    price, their_price = (price_of(each.before.counts, prices) for each in (ours, theirs))
    if theirs.before.size < LEAST_ENEMIES or their_price < price:
        return set()
    phases = [each.phase for each in battle.rounds]
    is_basic = all(strike.target is None for each in battle.rounds for strike in each.strikes)
    earned = {
        Feat.RIGHT_TOOL: not is_basic and _counters(ours.before, theirs.before),
        Feat.HELD_THE_GATE: battle.winner is Side.DEFENDER,
        Feat.OUTNUMBERED: theirs.before.size >= OUTNUMBERED * ours.before.size,
        Feat.GIANT_SLAYER: their_price >= GIANT * price,
        Feat.TURNED_TIDE: _was_behind(battle, battle.winner),
        Feat.BLACK_SKY: phases == [Phase.VOLLEY] and theirs.fled and not ours.fled,
        Feat.BLOODLESS: phases != [Phase.SUM] and not ours.losses,
    }
    return {feat for feat, is_earned in earned.items() if is_earned}


def _counters(army: Army, enemy: Army) -> bool:
    """Whether the army's most numerous type has a speciality against the enemy's."""
    [(unit, _)], [(prey, _)] = army.counts.most_common(1), enemy.counts.most_common(1)
    bonus = unit.speciality(prey)
    return bool(bonus.damage_bonus or bonus.armor_bonus)


def _was_behind(battle: Battle, side: Side) -> bool:
    """Whether, before the last round, it had lost a quarter of its own and more than the enemy."""
    sizes = {each: battle.fate(each).before.size for each in Side}
    for each in battle.rounds[:-1]:
        left = {Side.ATTACKER: each.attacker.warriors, Side.DEFENDER: each.defender.warriors}
        lost, their_lost = (sizes[one] - left[one] for one in (side, side.enemy))
        if lost > their_lost and 4 * lost >= sizes[side]:
            return True
    return False
