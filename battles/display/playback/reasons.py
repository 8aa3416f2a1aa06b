"""One sentence on why a battle went as it did: the winner's greatest advantage."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from django.utils.translation import gettext as _

from battles.display.playback.moments import Force, Kind, Moment
from battles.models import Report
from heroes_lib.numbers import format_number
from rules.war import Army, BattleRules, Side, Verdict
from rules.war.blows import blow_table

#: An army so many times the larger would have won a Tactical battle in most orders.
_OVERWHELMING = 3


def reason(report: Report, moments: Sequence[Moment]) -> str:
    winner = report.battle.winner
    if winner is None:
        return _("Neither army found an edge.")
    if report.battle.verdict is Verdict.DAMAGE:
        return _summed(report, winner)
    return _tactical(report, moments, winner)


def _summed(report: Report, winner: Side) -> str:
    """An army's expected damage is a product, and the factor that differs most decided."""
    ours, theirs = (report.battle.fate(side).before for side in (winner, winner.enemy))
    rolls = [army.totals.mean_damage / army.size for army in (ours, theirs)]
    plain = blows = rolls
    if report.rules is BattleRules.ARMORED:
        blows = [_mean_blow(ours, theirs), _mean_blow(theirs, ours)]
        bare = [_without_specialities(army) for army in (ours, theirs)]
        plain = [_mean_blow(*bare), _mean_blow(*reversed(bare))]
    expected = [blows[0] * ours.size, blows[1] * theirs.size]
    if expected[0] <= expected[1]:
        text = _("Luck decided it: on average the winner deals %(ours)s against %(theirs)s.")
        return text % _pair(expected, places=1 if expected[1] < 100 else 0)
    harder = _("Harder blows decided it: %(ours)s a warrior against %(theirs)s, on average.")
    armor = _("Armor decided it: through it, a blow averages %(ours)s against %(theirs)s.")
    bonus = _("A speciality decided it: with it, a blow averages %(ours)s against %(theirs)s.")
    advantages = [
        (ours.size / theirs.size, _numbers(ours.size, theirs.size)),
        (_ratio(rolls), harder % _pair(rolls, places=1)),
        (_ratio(plain) / _ratio(rolls), armor % _pair(blows, places=1)),
        (_ratio(blows) / _ratio(plain), bonus % _pair(blows, places=1)),
    ]
    return max(advantages, key=lambda advantage: advantage[0])[1]


def _tactical(report: Report, moments: Sequence[Moment], winner: Side) -> str:
    ours, theirs = (moments[0].forces[side] for side in (winner, winner.enemy))
    if ours.warriors >= _OVERWHELMING * theirs.warriors:
        return _numbers(ours.warriors, theirs.warriors)
    by_flight = report.battle.verdict is Verdict.FLIGHT

    def harm(before: Force, after: Force) -> int:
        return before.warriors - after.warriors if by_flight else before.hp - after.hp

    rounds = [
        (after, [harm(before.forces[side], after.forces[side]) for side in (winner, winner.enemy)])
        for before, after in pairwise(moments[:-1])
    ]
    gained = sum(costs[1] - costs[0] for _moment, costs in rounds)
    if not by_flight and ours.hp - theirs.hp > gained:
        text = _("Staying power decided it: %(ours)s hit points at the start against %(theirs)s.")
        return text % _pair([ours.hp, theirs.hp])
    # Flight goes by the share of an army that is lost, and hit points by their number.
    sizes = (ours.warriors, theirs.warriors) if by_flight else (1, 1)
    moment, costs = max(rounds, key=lambda each: each[1][1] / sizes[1] - each[1][0] / sizes[0])
    if by_flight:
        text = _("%(event)s decided it: it cost the loser %(theirs)s of %(size)s warriors.")
    else:
        text = _("%(event)s decided it: it cost the loser %(theirs)s HP, the winner %(ours)s.")
    words = {"event": _event(report, moment, winner), "size": format_number(theirs.warriors)}
    return text % (words | _pair(costs))


def _event(report: Report, moment: Moment, winner: Side) -> str:
    if moment.kind is Kind.VOLLEY:
        return _("The volley")
    first, second = (report.unit_name(min(moment.engaged(side))) for side in (winner, winner.enemy))
    if moment.kind is Kind.CLASH:
        return _("The clash of %(first)s and %(second)s") % {"first": first, "second": second}
    return _("The unopposed strike by %(striker)s") % {"striker": first}


def _numbers(ours: int, theirs: int) -> str:
    return _("Numbers decided it: %(ours)s against %(theirs)s.") % _pair([ours, theirs])


def _mean_blow(army: Army, enemy: Army) -> float:
    return sum(
        fmean(blow_table(striker, target)) * strikers * targets
        for striker, strikers in army.troops
        for target, targets in enemy.troops
    ) / (army.size * enemy.size)


def _without_specialities(army: Army) -> Army:
    return Army.of({replace(unit, specialities=()): count for unit, count in army.troops})


def _ratio(pair: Sequence[float]) -> float:
    """Armor can stop every blow, so neither figure is let down to nothing."""
    return max(pair[0], 1e-9) / max(pair[1], 1e-9)


def _pair(values: Sequence[float], places: int = 0) -> dict[str, str]:
    return {"ours": format_number(values[0], places), "theirs": format_number(values[1], places)}
