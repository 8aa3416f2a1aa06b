"""Positions whose fights need no luck: every warrior's damage is fixed."""

from dataclasses import replace

from rules.march import Band, Heart, March, Move, Recruits, Road
from rules.war import Unit
from rules.war.grounds import Ground

KEYS = ("archer", "axe", "spear", "sword", "cavalry")
#: Each deals 2, and 1 through armor.
STEADY = tuple(
    Unit(key, 2, 2, hp=1, armor=1, ranged=key == "archer", position=place)
    for place, key in enumerate(KEYS)
)


def band(value, ground="field", **warriors):
    return Band(f"B{value}", value, Ground(ground), tuple(warriors.get(key, 0) for key in KEYS))


def heart(value):
    return Heart(f"H{value}", value)


def recruits(value, key):
    return Recruits(f"R{value}", value, KEYS.index(key))


def position(*cards, banners="", **changes):
    """The first turn of level 1, with these cards first on the table."""
    march = March.start(Road.lay("steady", 1, STEADY))
    filling = tuple(Recruits(f"R1{place}", 0, 0) for place in range(4))
    table = (*cards, *filling)[:4]
    return replace(march, table=table, banners=tuple(banners.split()), **changes)


def play(march, moves):
    for move in moves.split():
        march = march.play(Move.parse(move))
    return march
