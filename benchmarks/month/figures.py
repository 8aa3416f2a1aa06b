"""The tables of a finished run, in Markdown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import mean, median

from armies.models import Commander, GameSettings, LedgerEntry, Troop, UnitType
from battleofcards.models import CardGame
from battles.models import Battle
from rules.war import BattleRules, Side
from sandbox.month.counters import (
    COUNTERS,
    EVEN_MIX,
    Recipe,
    gold_to_win,
    ladder_armies,
    price_of,
)
from sandbox.month.diary import Diary
from sandbox.month.roles import ROLES
from sandbox.month.survival import left_after_first_day

_EARNINGS = (LedgerEntry.Reason.LOOT, LedgerEntry.Reason.LADDER, LedgerEntry.Reason.CARDS)


def totals(diary: Diary) -> Iterator[str]:
    yield (
        f"{len(diary.roles)} commanders, {diary.days} days: {Battle.objects.count():,} battles, "
        f"{diary.refusals:,} refused attacks, {CardGame.objects.count():,} card games, "
        f"{LedgerEntry.objects.count():,} ledger rows, {diary.militias.total():,} militias."
    )
    if left := left_after_first_day(diary).values():
        yield (
            f"Warriors of {len(left)} idle newcomers after a day: "
            f"fewest {min(left)}, median {median(left):.0f}."
        )


def livings(diary: Diary) -> Iterator[str]:
    """Earnings are for each day since signing up. Wealth is gold plus the price of the armies."""
    game_settings = GameSettings.load()
    earned, armies = Counter[tuple[int, str]](), Counter[int]()
    for entry in LedgerEntry.objects.all():
        earned[entry.commander_id, entry.reason] += entry.amount
    for troop in Troop.objects.select_related("army", "unit_type"):
        armies[troop.army.commander_id] += troop.count * troop.unit_type.price

    def daily(player: Commander, reason: str) -> float:
        return earned[player.pk, reason] / (diary.ended.date() - player.date_joined.date()).days

    yield from _head(
        "Role", "Players", "Loot a day", "Ladder", "Cards", "Best earner", "Wealth", "Rating"
    )
    for role in ROLES:
        ids = [pk for pk, name in diary.roles.items() if name == role.name]
        if not (players := list(Commander.objects.filter(pk__in=ids))):
            continue
        purses = {
            each.pk: game_settings.income.purse(each.gold, each.income_counted_at, diary.ended).gold
            for each in players
        }
        yield _row(
            role.name,
            len(players),
            *(mean(daily(each, reason) for each in players) for reason in _EARNINGS),
            max(sum(daily(each, reason) for reason in _EARNINGS) for each in players),
            median(purses[pk] + armies[pk] for pk in ids),
            median(each.rating for each in players),
        )


def ladder(diary: Diary) -> Iterator[str]:
    unit_types = UnitType.objects.by_key()
    first_wins = defaultdict[int | None, dict[int | None, int]](dict)
    wins = Battle.objects.for_lists().filter(against_computer=True, winner=Side.ATTACKER)
    for battle in wins.order_by("fought_at"):
        day = (battle.fought_at - diary.began).days + 1
        first_wins[battle.defender_id].setdefault(battle.attacker_id, day)
    yield from _head(
        "Rung", "Price", "Mix, best rules", "Mix, lesson's", "Counter", "Beaten by", "First on day"
    )
    for rank, army in ladder_armies().items():
        enemy, days = army.load(unit_types), first_wins[army.commander_id].values()
        mix = {each: gold_to_win(Recipe(each, EVEN_MIX), enemy, unit_types) for each in BattleRules}
        yield _row(
            f"{rank}. {army.commander}",
            price_of(army.counts(), unit_types),
            min(mix.values()),
            mix[COUNTERS[rank].rules],
            gold_to_win(COUNTERS[rank], enemy, unit_types),
            len(days),
            min(days) if days else "–",
        )


def _head(*titles: str) -> Iterable[str]:
    return _row(*titles), _row("---", *["---:"] * (len(titles) - 1))


def _row(*cells: str | float) -> str:
    texts = (cell if isinstance(cell, str) else f"{cell:,.0f}" for cell in cells)
    return f"| {' | '.join(texts)} |"
