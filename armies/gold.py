"""Gold. Income is worked out when it is read, and entered in the ledger at the next change."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from armies.models import Commander, GameSettings, LedgerEntry

HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Purse:
    gold: int
    per_hour: int
    cap: int
    next_income_at: datetime

    @property
    def is_full(self) -> bool:
        return self.gold >= self.cap


def purse(commander: Commander, game_settings: GameSettings, now: datetime) -> Purse:
    hours = max(0, (now - commander.income_counted_at) // HOUR)
    room = max(0, game_settings.gold_cap - commander.gold)
    return Purse(
        gold=commander.gold + min(room, hours * game_settings.gold_per_hour),
        per_hour=game_settings.gold_per_hour,
        cap=game_settings.gold_cap,
        next_income_at=commander.income_counted_at + (hours + 1) * HOUR,
    )


def change_gold(
    commander: Commander,
    game_settings: GameSettings,
    amount: int,
    reason: LedgerEntry.Reason,
    note: str = "",
    source: str = "",
) -> None:
    """The caller holds the commander's lock. The database refuses a negative balance."""
    now = timezone.now()
    current = purse(commander, game_settings, now)
    commander.income_counted_at = current.next_income_at - HOUR
    _enter(commander, current.gold - commander.gold, LedgerEntry.Reason.INCOME, created_at=now)
    _enter(commander, amount, reason, created_at=now, note=note, source=source)
    commander.save(update_fields=["gold", "income_counted_at"])


@transaction.atomic
def collect_income(commander_id: int, game_settings: GameSettings) -> None:
    for commander in Commander.objects.lock(commander_id).values():
        change_gold(commander, game_settings, 0, LedgerEntry.Reason.INCOME)


def _enter(commander: Commander, amount: int, reason: str, **details: object) -> None:
    if amount:
        commander.gold += amount
        commander.ledger.create(reason=reason, amount=amount, balance=commander.gold, **details)
