"""Gold for a win at cards."""

from dataclasses import dataclass
from enum import StrEnum


class Unpaid(StrEnum):
    """Why a game earns nothing. Stored games keep these values."""

    NOT_WON = "not_won"
    SEEN = "seen"
    HINTED = "hinted"
    GUEST = "guest"
    SWITCHED_OFF = "off"
    DAY_LIMIT = "day_limit"


@dataclass(frozen=True)
class CardPay:
    per_point: int
    wins_per_day: int

    def why_unpaid(
        self, *, won: bool, fresh_deal: bool, hinted: bool, guest: bool, paid_today: int
    ) -> Unpaid | None:
        """The first reason that holds, or None for a game that pays."""
        reasons = {
            Unpaid.NOT_WON: not won,
            Unpaid.SEEN: not fresh_deal,
            Unpaid.HINTED: hinted,
            Unpaid.GUEST: guest,
            Unpaid.SWITCHED_OFF: not (self.per_point and self.wins_per_day),
            Unpaid.DAY_LIMIT: paid_today >= self.wins_per_day,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    def gold(self, score: int) -> int:
        return score * self.per_point
