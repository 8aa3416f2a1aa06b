"""What an attack is worth: loot and rating between players, and prizes on the campaign."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.war.rating import Swing, swing
from rules.war.stars import FAIR, STARS


class Uncounted(StrEnum):
    """Why a fight between players moves only warriors. Stored battles keep these values."""

    UNUSED = "unused"
    SMALL_ARMY = "small_army"
    SAME_PLAYER = "same_player"
    DAY_LIMIT = "day_limit"
    UNFAIR = "unfair"


class Reward(NamedTuple):
    #: For a win.
    gold: int = 0
    #: None where ratings don't move.
    rating: Swing | None = None
    uncounted: Uncounted | None = None


@dataclass(frozen=True)
class Rewards:
    fair_fights_per_day: int = 3
    least_army: int = 20
    #: Of the price of the army beaten.
    loot_percent: int = 50
    #: Loot is new gold, so with no limit armies would grow by a share of themselves each day.
    most_loot: int = 400
    rating_step: int = 32
    #: For each place along the campaign.
    star_prize: int = 50

    def why_uncounted(
        self, defenders: int, *, fought_today: int, same_player: bool, unused: bool = False
    ) -> Uncounted | None:
        """Why even a fair fight wouldn't count. `unused` is an admin who has never attacked."""
        reasons = {
            Uncounted.UNUSED: unused,
            Uncounted.SMALL_ARMY: defenders < self.least_army,
            Uncounted.SAME_PLAYER: same_player,
            Uncounted.DAY_LIMIT: fought_today >= self.fair_fights_per_day,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    def against_player(
        self, their_price: int, ratings: tuple[int, int], uncounted: Uncounted | None
    ) -> dict[int, Reward]:
        """By the stars that the attack could earn. The attacker's rating comes first."""
        if uncounted:
            return dict.fromkeys(STARS, Reward(uncounted=uncounted))
        loot = min(their_price * self.loot_percent // 100, self.most_loot)
        rating = swing(*ratings, self.rating_step)
        return {
            1: Reward(uncounted=Uncounted.UNFAIR),
            FAIR: Reward(loot, rating),
            3: Reward(2 * loot, rating),
        }

    def on_campaign(self, place: int, best_stars: int) -> dict[int, Reward]:
        """By the stars that the attack could earn. Each pays once."""
        return {stars: Reward(max(0, stars - best_stars) * self.prize(place)) for stars in STARS}

    def prize(self, place: int) -> int:
        """For one star."""
        return place * self.star_prize
