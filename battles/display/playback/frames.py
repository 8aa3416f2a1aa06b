"""What the template shows in each frame."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.display.playback import captions, reasons
from battles.display.playback.examples import example_blow
from battles.display.playback.field import Field, Wing
from battles.display.playback.moments import Force, Kind, Moment, moments_of
from battles.models import Report
from heroes_lib.numbers import format_number
from rules.war import Side, Verdict


class Reading(NamedTuple):
    label: str
    value: str
    #: Since the last frame; empty if there is none.
    change: str


class TroopLeft(NamedTuple):
    key: str
    name: str
    living: str
    change: str
    #: "active", "gone" or nothing.
    state: str


class Half(NamedTuple):
    """One army's share of a frame."""

    place: str
    name: str
    #: What decides the battle, which the gauge shows too, and what else is at stake.
    score: Reading
    aside: Reading
    gauge: str
    #: How it ended for this army, in the last frame.
    fate: str
    won: bool
    troops: list[TroopLeft]
    wing: Wing
    #: Its line in the strip under the picture.
    note: str


class Frame(NamedTuple):
    kind: Kind
    title: str
    caption: str
    #: What the notes are.
    legend: str
    halves: list[Half]


class Playback:
    def __init__(self, report: Report, left: Side = Side.ATTACKER) -> None:
        self._report = report
        self._sides = (left, left.enemy)
        self._moments = moments_of(report.battle)
        self.is_summed = report.battle.verdict is Verdict.DAMAGE
        self.field = Field(report.battle, self._moments)
        self.frames = list(self._frames())

    @property
    def reason(self) -> str:
        return reasons.reason(self._report, self._moments)

    def _frames(self) -> Iterator[Frame]:
        before = self._moments[0]
        for number, wings in enumerate(self.field.pictures()):
            moment = self._moments[number]
            yield Frame(
                moment.kind,
                captions.title(moment, number),
                captions.caption(self._report, moment, self._sides),
                captions.legend(moment, self.field.scale),
                [self._half(side, before, moment, wings[side]) for side in self._sides],
            )
            before = moment

    def _half(self, side: Side, before: Moment, moment: Moment, wing: Wing) -> Half:
        was, now = before.forces[side], moment.forces[side]
        warriors = _reading(_("Warriors"), was.warriors, now.warriors)
        if self.is_summed:
            score, aside = _reading(_("Damage"), was.damage_dealt, now.damage_dealt), warriors
        else:
            score, aside = warriors, _reading(_("HP"), was.hp, now.hp)
        is_over = moment.kind is Kind.END
        active = moment.strikers(side) | moment.engaged(side)
        return Half(
            place="left" if side is self._sides[0] else "right",
            name=self._report.parties[side].name,
            score=score,
            aside=aside,
            gauge=f"{self._share(side, now):.3f}",
            fate=self._fate(side) if is_over else "",
            won=is_over and self._report.battle.winner is side,
            troops=[self._troop(key, was, now, is_active=key in active) for key in now.counts],
            wing=wing,
            note=self._losses(side) if is_over else example_blow(self._report, moment, side),
        )

    def _share(self, side: Side, force: Force) -> float:
        if self.is_summed:
            most = max(each.damage_dealt for each in self._moments[-1].forces.values())
            return force.damage_dealt / (most or 1)
        return force.warriors / self._moments[0].forces[side].warriors

    def _fate(self, side: Side) -> str:
        fate = self._report.battle.fate(side)
        if self._report.battle.winner is side:
            return _("winner")
        if not fate.after.troops:
            return _("wiped out")
        return _("fled") if fate.fled else ""

    def _losses(self, side: Side) -> str:
        fate = self._report.battle.fate(side)
        lost, size = format_number(fate.losses.total()), format_number(fate.before.size)
        return _("%(lost)s of %(size)s") % {"lost": lost, "size": size}

    def _troop(self, key: str, was: Force, now: Force, *, is_active: bool) -> TroopLeft:
        reading = _reading(self._report.unit_name(key), was.counts[key], now.counts[key])
        resting = "" if now.counts[key] else "gone"
        return TroopLeft(key, *reading, state="active" if is_active else resting)


def _reading(label: str, was: int, now: int) -> Reading:
    change = format_number(now - was, signed=True) if now != was else ""
    return Reading(label, format_number(now), change)
