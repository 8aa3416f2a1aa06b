"""How one blow works. A report keeps only sums, so this is an example, on the best roll."""

from django.utils.translation import gettext as _

from battles.display.playback.moments import Kind, Moment
from battles.models import Report
from rules.war import Side, Unit
from rules.war.blows import armor_against, blow, boosted_roll


def example_blow(report: Report, moment: Moment, side: Side) -> str:
    """Between the two types that traded the most blows. Empty if that side didn't strike."""
    strikes = [strike for strike in moment.strikes if strike.side is side]
    if not strikes:
        return ""
    strike = max(strikes, key=lambda each: each.blows)
    striker, name = _unit(report, side, strike.striker), report.unit_name(strike.striker)
    if strike.target is None:
        words = {"striker": name, "roll": striker.max_damage}
        return _("%(striker)s %(roll)s, and all of it counts") % words
    target = _unit(report, side.enemy, strike.target)
    damage = blow(striker, target, striker.max_damage)
    if moment.kind in {Kind.VOLLEY, Kind.SUM}:
        # The caption names no target there.
        name = f"{name} → {report.unit_name(target.key)}:"
    words = {
        "blow": f"{name} {_arithmetic(striker, target)}",
        "damage": damage,
        "left": target.hp - damage,
        "hp": target.hp,
    }
    if not damage:
        return _("%(blow)s: no harm") % words
    if moment.kind is Kind.SUM:
        return f"{words['blow']} = {damage}"
    if damage >= target.hp:
        return _("%(blow)s = %(damage)s, a kill (%(hp)s HP)") % words
    return _("%(blow)s = %(damage)s, leaving %(left)s of %(hp)s") % words


def _arithmetic(striker: Unit, target: Unit) -> str:
    roll = striker.max_damage
    terms = [str(roll)]
    if bonus := boosted_roll(striker, target, roll) - roll:
        terms += ["+", _("bonus %(points)s") % {"points": bonus}]
    terms += ["−", _("armor %(points)s") % {"points": target.armor}]
    if bonus := armor_against(striker, target) - target.armor:
        terms += ["−", _("bonus %(points)s") % {"points": bonus}]
    return " ".join(terms)


def _unit(report: Report, side: Side, key: str) -> Unit:
    return next(unit for unit, _count in report.battle.fate(side).before.troops if unit.key == key)
