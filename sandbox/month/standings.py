"""How each role has fared by the end."""

from collections import Counter
from dataclasses import dataclass
from statistics import mean, median

from armies.models import Commander, GameSettings, LedgerEntry
from sandbox.month.diary import Diary
from sandbox.month.player import warriors_worth

Reason = LedgerEntry.Reason
EARNINGS = (Reason.LOOT, Reason.LADDER, Reason.PRIZE, Reason.CARDS, Reason.TOURNAMENT)


@dataclass(frozen=True)
class Standing:
    players: int
    #: The mean for each day since signing up, by each of `EARNINGS`.
    earnings: dict[str, float]
    #: The median of gold plus the price of the warriors.
    wealth: float
    median_rating: float
    best_rating: int


def standings(diary: Diary) -> dict[str, Standing]:
    """By the name of the role."""
    return {role: _standing(diary, role) for role in set(diary.roles.values())}


def _standing(diary: Diary, role: str) -> Standing:
    players, income = (
        Commander.objects.filter(pk__in=diary.playing(role)),
        GameSettings.load().income,
    )
    earned = Counter[tuple[int, str]]()
    for entry in LedgerEntry.objects.filter(commander__in=players):
        earned[entry.commander_id, entry.reason] += entry.amount

    def daily(player: Commander, reason: str) -> float:
        return earned[player.pk, reason] / (diary.ended.date() - player.date_joined.date()).days

    def wealth(player: Commander) -> int:
        purse = income.purse(player.gold, player.income_counted_at, diary.ended)
        return purse.gold + warriors_worth(player)

    ratings = [player.rating for player in players]
    earnings = {str(reason): mean(daily(each, reason) for each in players) for reason in EARNINGS}
    return Standing(
        len(players), earnings, median(map(wealth, players)), median(ratings), max(ratings)
    )
