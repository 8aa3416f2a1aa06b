"""Changes to a commander's gold. Each one is an entry in their ledger."""

from django.db import transaction
from django.utils import timezone

from armies.models import Commander, GameSettings, LedgerEntry


def change_gold(
    commander: Commander,
    game_settings: GameSettings,
    amount: int,
    reason: LedgerEntry.Reason,
    note: str = "",
    source: str = "",
    note_ru: str = "",
) -> None:
    """The caller holds the commander's lock. The database refuses a negative balance."""
    now = timezone.now()
    purse = commander.purse(game_settings.income)
    commander.income_counted_at = purse.counted_at
    _enter(commander, purse.gold - commander.gold, LedgerEntry.Reason.INCOME, created_at=now)
    _enter(commander, amount, reason, created_at=now, note=note, note_ru=note_ru, source=source)
    commander.save(update_fields=["gold", "income_counted_at"])


@transaction.atomic
def collect_income(commander_id: int, game_settings: GameSettings) -> None:
    for commander in Commander.objects.lock(commander_id).values():
        change_gold(commander, game_settings, 0, LedgerEntry.Reason.INCOME)


def _enter(commander: Commander, amount: int, reason: str, **details: object) -> None:
    if amount:
        commander.gold += amount
        commander.ledger.create(reason=reason, amount=amount, balance=commander.gold, **details)
