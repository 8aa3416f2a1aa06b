"""What is dealt before the first move: the acts, their gates and the banners on offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.march.banners import BANNERS, company_of
from rules.march.cards import Band, Card, Heart, Recruits
from rules.march.dice import Dice
from rules.march.worth import worth
from rules.war import Unit
from rules.war.grounds import Ground

COMPANIES = 5
BAND_VALUES = (4, 5, 6, 7, 8, 9, 10, 12)
GROUNDS = (Ground.FIELD, Ground.WALLS) * 3 + (Ground.FOREST,) * 2
#: A player can send the sturdiest into the forest, which would make it the easiest ground.
FOREST_SHARE = Fraction(6, 5)
RECRUIT_VALUES = (2, 3, 4)
GATE_VALUE = 8
BANNERS_OFFERED = 3
#: From this level a run begins with a choice of banners too.
FIRST_LEVEL_WITH_OPENING_BANNER = 2


class Level(NamedTuple):
    #: For each act, how many warriors a band of value 10 is a match for.
    sizes: tuple[int, int, int]
    hearts: tuple[int, int]


LEVELS: Mapping[int, Level] = {
    1: Level((10, 15, 21), (5, 8)),
    2: Level((12, 18, 25), (5, 8)),
    3: Level((13, 20, 28), (5, 8)),
    4: Level((14, 22, 31), (5, 8)),
    5: Level((14, 22, 33), (4, 7)),
    6: Level((14, 24, 35), (4, 7)),
    7: Level((15, 25, 37), (4, 7)),
    8: Level((15, 25, 38), (3, 6)),
    9: Level((16, 26, 39), (3, 6)),
    10: Level((16, 27, 41), (3, 6)),
}

#: For each act, who may hold its gate, and the type that leads their bands.
KEEPERS: tuple[Mapping[str, str], ...] = (
    {"old-scarecrow": "archer", "marta-the-woodcutter": "axe", "baron-spur": "cavalry"},
    {"widow-yew": "archer", "captain-hedgehog": "spear", "abbot-anvil": "sword"},
    {
        "khan-dust": "cavalry",
        "jarl-frostbeard": "axe",
        "marshal-ironside": "sword",
        "the-ashen-empress": "",
    },
)


@dataclass(frozen=True, slots=True)
class Act:
    #: One of these is picked before the act's first turn.
    banners: tuple[str, ...]
    deck: tuple[Card, ...]
    gate: tuple[Band, ...]
    keeper: str


@dataclass(frozen=True, slots=True)
class Road:
    #: Throws the dice of every fight, so it is never shown.
    seed: str
    level: int
    units: tuple[Unit, ...]
    acts: tuple[Act, ...]

    @classmethod
    def lay(cls, seed: str, level: int, units: Sequence[Unit], *, banners: bool = True) -> "Road":
        dice = Dice(seed, "road")
        drawn = dice.sample(_in_order(units), COMPANIES)
        units = _in_order(drawn)
        keys = {None, *(unit.key for unit in units)}
        pile = list(dice.shuffled([each for each in BANNERS if company_of(each) in keys]))
        acts, (sizes, hearts) = [], LEVELS[level]
        for number, (size, keepers) in enumerate(zip(sizes, KEEPERS, strict=True)):
            offer = tuple(pile.pop() for _ in range(BANNERS_OFFERED))
            is_offered = banners and (number > 0 or level >= FIRST_LEVEL_WITH_OPENING_BANNER)
            keeper = dice.choice(list(keepers))
            gate = tuple(
                _band(f"G{place}", GATE_VALUE, ground, size, units, dice, keepers[keeper])
                for place, ground in enumerate(Ground, 1)
            )
            deck = _deck(size, hearts, units, dice)
            acts.append(Act(offer if is_offered else (), deck, gate, keeper))
        return cls(seed, level, units, tuple(acts))

    def with_gentle_start(self) -> "Road":
        """For a first turn that has to teach, two bands and two red cards come to the top."""
        first, *later = self.acts
        bands = [card for card in first.deck if isinstance(card, Band)]
        top = [*bands[:2], *[card for card in first.deck if card not in bands][:2]]
        deck = tuple(sorted(first.deck, key=lambda card: card not in top))
        return replace(self, acts=(replace(first, deck=deck), *later))


def _in_order(units: Sequence[Unit]) -> tuple[Unit, ...]:
    return tuple(sorted(units, key=lambda unit: (unit.position, unit.key)))


def _deck(
    size: int, hearts: Sequence[int], units: tuple[Unit, ...], dice: Dice
) -> tuple[Card, ...]:
    grounds = dice.shuffled(GROUNDS)
    companies = dice.shuffled(range(len(units))) * len(RECRUIT_VALUES)
    cards: list[Card] = [Heart(f"H{value}", value) for value in hearts]
    for value, company in zip(RECRUIT_VALUES, companies, strict=False):
        cards.append(Recruits(f"R{value}", value, company))
    for value, ground in zip(BAND_VALUES, grounds, strict=True):
        cards.append(_band(f"B{value}", value, ground, size, units, dice))
    return dice.shuffled(cards)


def _band(
    code: str,
    value: int,
    ground: Ground,
    size: int,
    units: tuple[Unit, ...],
    dice: Dice,
    leader: str = "",
) -> Band:
    types = sorted(dice.shuffled(units), key=lambda unit: unit.key != leader)[: dice.choice((1, 2))]
    left = Fraction(value * size, 10) * (FOREST_SHARE if ground is Ground.FOREST else 1)
    share = left * Fraction(3, 5)
    counts = dict.fromkeys(units, 0)
    for unit in types:
        each = worth(unit, ground, units)
        counts[unit] = max(1, round((left if unit is types[-1] else share) / each))
        left -= counts[unit] * each
    return Band(code, value, ground, tuple(counts.values()))
