"""The tables of a finished run, in Markdown."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median

from armies.models import LedgerEntry, UnitType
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
from sandbox.month.standings import standings
from sandbox.month.survival import kept_a_day_later


def totals(diary: Diary) -> Iterator[str]:
    yield (
        f"{len(diary.roles)} commanders, {diary.days} days: {Battle.objects.count():,} battles, "
        f"{diary.refusals:,} refused attacks, {CardGame.objects.count():,} card games, "
        f"{LedgerEntry.objects.count():,} ledger rows, {diary.militias.total():,} militias."
    )
    if kept := kept_a_day_later(diary).values():
        yield (
            f"A day after each of {len(kept):,} raids, its victim has at least {min(kept):.0%} "
            f"of their warriors' price; the median is {median(kept):.0%}."
        )


def livings(diary: Diary) -> Iterator[str]:
    table = standings(diary)
    yield from _head(
        "Role", "Players", "Loot", "Ladder", "Prizes", "Cards", "Wars", "Wealth", "Rating", "Best"
    )
    for role in ROLES:
        if own := table.get(role.name):
            figures = *own.earnings.values(), own.wealth, own.median_rating, own.best_rating
            yield _row(role.name, own.players, *figures)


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
