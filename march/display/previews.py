"""What a band's card says for each choice of companies. `march.js` shows one row at a time."""

from typing import NamedTuple

import numpy as np

from battles.forecast.draws import Floats, Ints
from march.forecast.odds import odds_against
from rules.march import Band, March
from rules.war.grounds import Ground


class Preview(NamedTuple):
    #: In percent. The forest, whose odds come from trials, never says 100.
    chance: int
    #: The mean health lost, given a defeat.
    cost: int
    dead: int
    #: The chance in percent that this fight ends the run.
    fatal: int
    #: Whether a banner takes the fight to the open field.
    moved: bool
    #: The band's warriors who will stand and fight, for each type that it has.
    enemies: tuple[int, ...]

    @property
    def tone(self) -> str:
        """`march.js` does the same."""
        if self.fatal >= 10:
            return "lethal"
        return "harm" if self.chance < 50 else "good"


def previews_of(march: March, band: Band) -> list[Preview]:
    """In the order of `choices`."""
    odds = odds_against(march, band)
    is_tried = np.array([each.ground is Ground.FOREST for each in odds.meetings])
    chances = np.minimum(_percent(odds.wins), 100 - is_tried)
    costs = np.maximum(odds.mean_costs / np.maximum(1 - odds.wins, 1e-9), 1) * (chances < 100)
    figures = zip(
        chances.tolist(),
        costs.round().astype(int).tolist(),
        odds.dead.sum(axis=1).round().astype(int).tolist(),
        _percent(odds.costs[:, march.health :].sum(axis=1)).tolist(),
        odds.meetings,
        strict=True,
    )
    types = [place for place, count in enumerate(band.warriors) if count]
    return [
        Preview(
            chance,
            cost,
            dead,
            fatal,
            meeting.ground is Ground.FIELD is not band.ground,
            tuple(meeting.theirs[place] for place in types),
        )
        for chance, cost, dead, fatal, meeting in figures
    ]


def _percent(shares: Floats) -> Ints:
    """What can happen is not shown as 0, nor what can fail as 100."""
    percent = (100 * shares).round().clip(1, 99).astype(int)
    return np.select([shares < 0.0005, shares > 0.9995], [0, 100], percent)
