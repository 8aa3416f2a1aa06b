"""Checks that the game stays open to those who fare worst."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import time_machine
from django.db import transaction

from armies.models import Commander, GameSettings, LedgerEntry, UnitType
from battles.models import Battle
from heroes_lib.refusals import RefusedError
from rules.war import BattleRules, Side
from sandbox.month.books import dead
from sandbox.month.counters import ladder_armies, price_of
from sandbox.month.diary import DAY, Diary
from sandbox.month.player import Player

#: The militia wins most of its battles on the first rung, but not all.
_TRIES = 5
_LEAST_KEPT = 0.75


def nobody_is_stuck(diary: Diary) -> Iterator[str]:
    """Every player, spending nothing, gets a win on the ladder at once. It is all rolled back."""
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    first_rung = ladder_armies()[1]
    scrap = Diary(diary.began, diary.days)
    with time_machine.travel(diary.ended, tick=False), transaction.atomic():
        for commander in Commander.objects.filter(ladder_rank=None):
            player = Player(commander, Random(commander.pk), scrap, game_settings, unit_types)
            try:
                if not any(_wins(player, first_rung.pk) for _ in range(_TRIES)):
                    yield f"{commander} can't beat the first computer commander"
            except RefusedError as refusal:
                yield f"{commander} can't field an army: {refusal.message}"
        transaction.set_rollback(True)


def raided_keep_three_quarters(diary: Diary) -> Iterator[str]:
    for raid, share in kept_a_day_later(diary).items():
        if share < _LEAST_KEPT:
            yield f"a day after battle {raid.pk} ({raid}), the defender has {share:.0%}"


def kept_a_day_later(diary: Diary) -> dict[Battle, float]:
    """For each raid: by price, what it and the next day's raids leave of the victim's warriors.

    Gold, which nobody can take, would only flatter the share. Recruits of that day count, as they
    may fall too. The wounded count only if they are back within a day of falling.
    """
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    is_quick = game_settings.infirmary.stay <= DAY
    raids = defaultdict[int | None, list[tuple[Battle, int]]](list)
    for battle in Battle.objects.filter(against_computer=False).order_by("pk"):
        lost = price_of(dead(battle, Side.DEFENDER, game_settings), unit_types)
        raids[battle.defender_id].append((battle, lost if is_quick else battle.harm))
    kept = {}
    for victim, suffered in raids.items():
        purchases = LedgerEntry.objects.filter(commander=victim, reason=LedgerEntry.Reason.RECRUITS)
        bought = list(purchases.values_list("created_at", "amount"))
        for place, (raid, _) in enumerate(suffered):
            since, until = raid.fought_at, raid.fought_at + DAY
            had = diary.defender_had[raid.pk] - sum(n for at, n in bought if since < at < until)
            lost = sum(price for later, price in suffered[place:] if later.fought_at < until)
            kept[raid] = 1 - lost / had
    return kept


def _wins(player: Player, target_id: int) -> bool:
    army = player.muster()
    if army.size < player.game_settings.militia_size:
        player.dismiss(army, army.counts())
        army = player.muster()
    battle = player.attack(army, target_id, BattleRules.BASIC)
    return battle is not None and battle.winner == Side.ATTACKER
