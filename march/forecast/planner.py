"""The bot that plans a whole turn: which three cards, in what order, and who meets each.

It works backwards through the turn. A position's worth is a table, with a row for each way in which
the companies can be tired and a column for each health. The unit of worth is a point of health.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from battles.forecast.draws import Floats, Ints
from march.forecast.odds import choices, odds_against
from rules.march import MAX_HEALTH, SKIP, Band, Card, Counts, Heart, March, Move, Recruits
from rules.war.grounds import Ground

#: The worth of being alive, and of one warrior for each turn still to come.
LIFE, WARRIOR = 14, 0.13
#: The share of its value that a card left for the next turn is thought to be worth.
KEPT_BAND, KEPT_HEART = -0.3, 0.6
#: A turn that is expected to lose more than this is skipped.
BEARABLE = 1.5
#: Banners that do more together than apart.
PAIRS = (
    {"harvest", "ram"},
    {"harvest", "torch"},
    {"harvest", "alms"},
    {"feint", "shield_wall"},
    {"feint", "vengeance"},
    {"duel", "reserve"},
    {"duel", "spurs"},
    {"ransom", "reserve"},
)

_HEALTH = np.arange(MAX_HEALTH + 1)


def planner(march: March) -> Move:
    if march.offer:
        pairs = [pair for pair in PAIRS if pair & {*march.banners}]
        return Move(max(march.offer, key=lambda banner: sum(banner in pair for pair in pairs)))
    # The odds don't count on recruits, so those who have room join before anything is planned.
    for card in march.table:
        if isinstance(card, Recruits) and _joining(march, card) > 1:
            return Move(card.code)
    plan = _Plan(march)
    worth, move = plan.best()
    loss = plan.health_worth[march.health] - worth + march.rules.recruits_for_skip * plan.warrior
    return SKIP if loss > BEARABLE and not march.obstacle(SKIP) else move


class _Tiring(NamedTuple):
    #: The fights left to each company. The last row is that of a fresh army.
    rows: list[Counts]
    #: Every legal sending: the row before, the choice of companies and the row after.
    before: Ints
    choice: Ints
    after: Ints
    #: Where the sendings of each row begin.
    starts: Ints


@lru_cache(maxsize=64)
def _tiring(allowed: Counts) -> _Tiring:
    rows = list(product(*(range(most + 1) for most in allowed)))
    numbers = {row: number for number, row in enumerate(rows)}
    sendings = [
        (number, choice, numbers[after])
        for row, number in numbers.items()
        for choice in range(1 << len(allowed))
        if (after := tuple(left - (choice >> n & 1) for n, left in enumerate(row))) in numbers
    ]
    before, choice, after = np.array(sendings).T
    return _Tiring(rows, before, choice, after, np.searchsorted(before, range(len(rows))))


class _Rest(NamedTuple):
    """What is left of the turn."""

    table: tuple[Card, ...]
    to_take: int
    sated: bool
    after_win: bool


class _Plan:
    def __init__(self, march: March) -> None:
        self.march, self.rules = march, march.rules
        self.tiring = _tiring(march.fights_allowed)
        self.warrior = WARRIOR * (march.turns_left - 1)
        # After the last turn health only adds to the score.
        slope = 1 if march.turns_left > 1 else 0.05
        self.health_worth = (LIFE + slope * (1.4 - _HEALTH / 50) * _HEALTH) * (_HEALTH > 0)
        self._worths: dict[_Rest, Floats] = {}

    def best(self) -> tuple[float, Move]:
        march, tiring = self.march, self.tiring
        rest = _Rest(march.table, march.left_to_take, march.sated, march.after_win)
        row = tiring.rows.index(march.fights_left)
        sendings = np.flatnonzero(tiring.before == row)
        options = []
        for card in march.table:
            if isinstance(card, Band):
                worths = self._sendings(rest, card)[sendings, march.health]
                sent = choices(march.road.units)[tiring.choice[sendings[worths.argmax()]]]
                options.append((worths.max(), Move(card.code, sent)))
            else:
                options.append((self._taking(rest, card)[row, march.health], Move(card.code)))
        return max(options, key=lambda option: option[0])

    def _worth(self, rest: _Rest) -> Floats:
        # Forgetting what no longer matters lets more orders of the cards share a table.
        rest = rest._replace(
            sated=rest.sated and any(isinstance(card, Heart) for card in rest.table),
            after_win=rest.after_win and bool(self.rules.scared_by_win),
        )
        if rest not in self._worths:
            worth = (
                np.max([self._taking(rest, card) for card in rest.table], axis=0)
                if rest.to_take
                else self._turn_over(rest.table)
            )
            self._worths[rest] = worth * (_HEALTH > 0)
        return self._worths[rest]

    def _turn_over(self, left: tuple[Card, ...]) -> Floats:
        rested = (np.array(self.tiring.rows) == self.march.fights_allowed).any(axis=1)
        gain: Floats = rested * self.rules.recruits_for_rest * self.warrior
        if self.march.deck:
            match left[0]:
                case Band(value=value):
                    gain += KEPT_BAND * value
                case Heart(value=value):
                    gain += KEPT_HEART * value
        worth: Floats = self.health_worth + gain[:, None]
        return worth

    def _taking(self, rest: _Rest, card: Card) -> Floats:
        if isinstance(card, Band):
            return np.maximum.reduceat(self._sendings(rest, card), self.tiring.starts)
        worth = self._worth(_without(rest, card, rest.after_win))
        if isinstance(card, Recruits):
            return worth + _joining(self.march, card) * self.warrior
        if self.rules.hearts_refresh:
            worth = np.broadcast_to(worth[-1], worth.shape)
        return self._healed(worth, card.value + self.rules.extra_healing, wasted=rest.sated)

    def _healed(self, worth: Floats, amount: int, *, wasted: bool = False) -> Floats:
        healed = _HEALTH if wasted else np.minimum(_HEALTH + amount, MAX_HEALTH)
        price = self.rules.healing_per_recruit
        recruits = (_HEALTH + amount - healed) // price if price else 0
        return worth[:, healed] + recruits * self.warrior

    def _sendings(self, rest: _Rest, band: Band) -> Floats:
        """The worth of each legal sending against the band, at each health."""
        rules, (_, before, choice, after, _) = self.rules, self.tiring
        march = self.march
        if rest.after_win != march.after_win and rules.scared_by_win:
            march = replace(march, after_win=rest.after_win)
        odds = odds_against(march, band, rough=True)
        wins = odds.wins

        won = self._worth(_without(rest, band, after_win=True))[after]
        if rules.health_for_field_win:
            in_field = np.array([each.ground is Ground.FIELD for each in odds.meetings])
            won = np.where(
                in_field[choice, None], self._healed(won, rules.health_for_field_win), won
            )

        lost = self._worth(_without(rest, band, after_win=False))
        hurt = lost[:, np.maximum(_HEALTH - np.arange(1, band.value + 1)[:, None], 0)]
        is_alone = np.array([len(sent) == 1 for sent in choices(march.road.units)])
        stays_fresh = rules.lone_losers_stay_fresh & is_alone[choice]
        lost = (odds.costs[:, 1:] @ hurt)[np.where(stays_fresh, before, after), choice]

        recruits = wins * is_alone * rules.recruits_for_lone_win
        recruits += (1 - wins) * rules.recruits_for_defeat
        recruits[0] = 0
        gain = self.warrior * (recruits - odds.dead.sum(axis=1)) + 0.01 * band.value * wins
        worth: Floats = wins[choice, None] * won + lost + gain[choice, None]
        return worth


def _joining(march: March, recruits: Recruits) -> int:
    return sum(march.effect(recruits).companies) - sum(march.companies)


def _without(rest: _Rest, card: Card, after_win: bool) -> _Rest:
    table = tuple(each for each in rest.table if each is not card)
    return _Rest(table, rest.to_take - 1, isinstance(card, Heart), after_win)
