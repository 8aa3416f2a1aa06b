"""The words under each frame. The picture says whose army is meant."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.display.playback.moments import Kind, Moment
from battles.models import Report
from heroes_lib.numbers import format_number
from rules.war import Battle, Side, Verdict


def title(moment: Moment, number: int) -> str:
    if moment.kind is Kind.LINES:
        return _("The lines are drawn")
    if moment.kind is Kind.END:
        return _("The outcome")
    if moment.kind is Kind.SUM:
        return _("The blows add up")
    return _("Round %(number)s") % {"number": number}


def caption(report: Report, moment: Moment, sides: tuple[Side, Side]) -> str:
    """`sides` are the left army and the right one."""
    match moment.kind:
        case Kind.LINES if report.battle.verdict is Verdict.DAMAGE:
            return _("Every warrior strikes once, and the greater total wins.")
        case Kind.LINES:
            return _("An army that loses more than half of its warriors flees.")
        case Kind.SUM:
            return " ".join(_dealt(report, moment, side) for side in sides if moment.strikers(side))
        case Kind.VOLLEY:
            return _("The volley: one arrow from every archer.")
        case Kind.CLASH:
            first, second = (_names(report, moment.engaged(side)) for side in sides)
            return _("%(first)s meets %(second)s.") % {"first": first, "second": second}
        case Kind.UNOPPOSED:
            side = moment.strikes[0].side
            return _("%(striker)s strikes %(target)s unopposed.") % {
                "striker": _names(report, moment.engaged(side)),
                "target": _names(report, moment.engaged(side.enemy)),
            }
        case Kind.END:
            return _outcome(report.battle)


def legend(moment: Moment, scale: int) -> str:
    if moment.kind is Kind.END:
        return _("Warriors lost")
    if moment.kind is not Kind.LINES:
        return _("Example: one blow, on the best roll")
    if scale == 1:
        return _("Each figure is one warrior")
    text = ngettext(
        "A figure stands for about %(count)s warrior",
        "A figure stands for about %(count)s warriors",
        scale,
    )
    return text % {"count": format_number(scale)}


def _dealt(report: Report, moment: Moment, side: Side) -> str:
    damage = sum(strike.damage for strike in moment.strikes if strike.side is side)
    return _("%(striker)s deals %(damage)s.") % {
        "striker": _names(report, moment.strikers(side)),
        "damage": format_number(damage),
    }


def _outcome(battle: Battle) -> str:
    if battle.verdict is Verdict.DAMAGE:
        if battle.winner and not battle.fate(battle.winner.enemy).after.troops:
            return _("The army that dealt less damage was too small to halve, and has fallen.")
        if battle.winner:
            return _("The army that dealt less damage is halved.")
        return _("Equal damage: a draw, and nobody falls.")
    if battle.winner is None:
        return _("Equal hit points are left: a draw.")
    loser = battle.fate(battle.winner.enemy)
    if not loser.after.troops:
        return _("The losing army has fallen to the last warrior.")
    if battle.verdict is Verdict.FLIGHT:
        return _("More than half have fallen, and the rest flee.")
    if loser.fled:
        return _("Both armies flee. The one with more hit points left wins.")
    return _("Nobody flees. The army with more hit points left wins.")


def _names(report: Report, keys: set[str]) -> str:
    return ", ".join(sorted(map(report.unit_name, keys)))
