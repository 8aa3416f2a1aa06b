"""Where each little figure stands in each frame.

Both armies are laid out to the left of x = 0, facing right; the template mirrors one of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple

from django.templatetags.static import static
from django.utils.safestring import SafeString

from battles.display.playback.moments import Kind, Moment
from rules.war import Battle, Side, Unit

_DRAWN = frozenset({"archer", "axe", "spear", "sword", "cavalry"})
_SCALES = [step * 10**power for power in range(7) for step in (1, 2, 3, 4, 5, 6, 8)]
_MOST_FIGURES = 24
#: Up to so many figures stand in three rows rather than four, and are drawn larger.
_FEW_FIGURES = 9
_MOST_ARROWS = 12
_COLUMN, _ROW, _SKY = 31, 44, 28
#: How many columns from the middle an army stands.
_FIGHTING, _WAITING, _FLEEING = 0.7, 2.6, 4.8


class Figure(NamedTuple):
    #: The same in every frame, so that the script can walk the figure from one to the next.
    number: int
    unit: Unit
    x: int = 0
    y: int = 0
    pose: str = "standing"


class Wing(NamedTuple):
    """One army's half of a picture."""

    figures: SafeString
    #: The paths of its arrows.
    arrows: list[str]


class Field:
    def __init__(self, battle: Battle, moments: Sequence[Moment]) -> None:
        self._battle, self._moments = battle, moments
        armies = [force.counts for force in moments[0].forces.values()]
        #: How many warriors a figure stands for, on both sides.
        self.scale = next(each for each in _SCALES if _most(armies, each) <= _MOST_FIGURES)
        few = _most(armies, self.scale) <= _FEW_FIGURES
        # From the middle outwards, so that a part-filled column is centred.
        self._rows = (0, -1, 1) if few else (0.5, -0.5, 1.5, -1.5)

    @property
    def view_box(self) -> str:
        height = len(self._rows) * _ROW + 2 * _SKY
        width = round(2.4 * height)
        return f"{-width // 2} {-height // 2} {width} {height}"

    def pictures(self) -> Iterator[dict[Side, Wing]]:
        """One for each moment."""
        sprite = static("art/playback.svg")
        for moment, *wings in zip(self._moments, *map(self._figures, Side), strict=True):
            yield {
                side: Wing(_drawn(own, side, sprite), _arrows(moment, own, enemy))
                for side, own, enemy in zip(Side, wings, reversed(wings), strict=True)
            }

    def _figures(self, side: Side) -> Iterator[list[Figure]]:
        units = {unit.key: unit for unit, _ in self._battle.fate(side).before.troops}
        ranks = [
            units[key]
            for key, count in self._moments[0].forces[side].counts.items()
            for _ in range(_figure_count(count, self.scale))
        ]
        standing = [Figure(number, unit) for number, unit in enumerate(ranks)]
        fallen: list[Figure] = []
        for moment in self._moments:
            placed = self._placed(standing, moment, side)
            doomed = self._doomed(placed, moment, side)
            standing = sorted(each for each in placed if each.number not in doomed)
            yield fallen + [
                each._replace(pose=f"{each.pose} falling") if each.number in doomed else each
                for each in sorted(placed, key=lambda figure: figure.y)
            ]
            fallen += [each._replace(pose="fallen") for each in placed if each.number in doomed]

    def _placed(self, figures: list[Figure], moment: Moment, side: Side) -> list[Figure]:
        """The engaged types step forward, and the others wait behind them."""
        engaged, strikers = moment.engaged(side), moment.strikers(side)
        front = [each for each in figures if each.unit.key in engaged]
        rear = [each for each in figures if each.unit.key not in engaged]
        distance, pose = self._stance(moment, side)
        if front:
            distance = max(distance, _FIGHTING + ceil(len(front) / len(self._rows)) + 0.6)
        return [
            each._replace(pose="striking" if each.unit.key in strikers else pose)
            for each in (*self._block(front, _FIGHTING), *self._block(rear, distance))
        ]

    def _stance(self, moment: Moment, side: Side) -> tuple[float, str]:
        if moment.kind is Kind.END and self._battle.fate(side).fled:
            return _FLEEING, "fleeing"
        if moment.kind is Kind.END and self._battle.winner is side:
            return _WAITING, "cheering"
        return _WAITING, "standing"

    def _block(self, figures: list[Figure], distance: float) -> Iterator[Figure]:
        depth = len(self._rows)
        for column in range(ceil(len(figures) / depth)):
            # Top to bottom as they stood, so that nobody crosses another's path.
            members = sorted(figures[column * depth :][:depth], key=lambda figure: figure.y)
            for figure, row in zip(members, sorted(self._rows[: len(members)]), strict=True):
                # The flanks hang back, which makes a wedge.
                x = -(distance + column + abs(row) / 4) * _COLUMN
                yield figure._replace(x=round(x), y=round(row * _ROW) + _SKY)

    def _doomed(self, figures: list[Figure], moment: Moment, side: Side) -> set[int]:
        """Hand to hand the front ranks fall; arrows and halving thin a type evenly."""
        doomed = set()
        for key, count in moment.forces[side].counts.items():
            rank = [each.number for each in figures if each.unit.key == key]
            lost = len(rank) - _figure_count(count, self.scale)
            spread = lost if key in moment.engaged(side) else len(rank)
            doomed |= {rank[each * spread // lost] for each in range(lost)}
        return doomed


def _figure_count(warriors: int, scale: int) -> int:
    """A type keeps a figure for as long as one of its warriors lives."""
    return max(1, round(warriors / scale)) if warriors else 0


def _most(armies: list[Mapping[str, int]], scale: int) -> int:
    return max(sum(_figure_count(count, scale) for count in army.values()) for army in armies)


def _arrows(moment: Moment, own: list[Figure], enemy: list[Figure]) -> list[str]:
    if moment.kind is not Kind.VOLLEY:
        return []
    archers = [each for each in own if each.unit.ranged]
    targets = sorted(enemy, key=lambda each: ("falling" not in each.pose, each.number * 7 % 11))
    shots = zip(range(min(3 * len(archers), _MOST_ARROWS)), cycle(archers), cycle(targets))
    return [
        f"M{archer.x + 12} {archer.y - 20}Q0 {-125 - 4 * number} {-target.x} {target.y - 20}"
        for number, archer, target in shots
    ]


def _drawn(figures: list[Figure], side: Side, sprite: str) -> SafeString:
    """A page has hundreds of figures, too many for a template loop. No user's text is in them."""
    return SafeString(
        "".join(
            f'<g class="{each.pose}" data-part="{side}-{each.number}" '
            f'transform="translate({each.x} {each.y})"><use href="{sprite}#{_art(each.unit)}"/></g>'
            for each in figures
        )
    )


def _art(unit: Unit) -> str:
    if unit.key in _DRAWN:
        return unit.key
    return "archer" if unit.ranged else "other"
