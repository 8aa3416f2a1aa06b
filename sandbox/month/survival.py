"""Checks that the game stays open to those who fare worst."""

from collections.abc import Iterator
from random import Random

import time_machine
from django.db import transaction
from django.db.models import Sum

from armies.models import Commander, GameSettings, UnitType
from heroes_lib.refusals import RefusedError
from rules.war import BattleRules, Side
from sandbox.month.counters import ladder_armies
from sandbox.month.diary import DAY, Diary
from sandbox.month.player import Player
from sandbox.month.roles import IDLE_ROLES

#: The militia wins most of its battles on the first rung, but not all.
_TRIES = 5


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


def idle_newcomers_last_a_day(diary: Diary) -> Iterator[str]:
    for name, left in left_after_first_day(diary).items():
        if left <= 0:
            yield f"{name} lost every warrior within a day of joining"


def left_after_first_day(diary: Diary) -> dict[str, int]:
    """The warriors of each idle player, 24 hours after signing up."""
    idle = [pk for pk, role in diary.roles.items() if role in IDLE_ROLES]
    left = {}
    for commander in Commander.objects.filter(pk__in=idle):
        defences = commander.defences.filter(fought_at__lt=commander.date_joined + DAY)
        dead = defences.aggregate(dead=Sum("defender_losses", default=0))["dead"]
        left[commander.username] = diary.enrolled[commander.pk].total() - dead
    return left


def _wins(player: Player, target_id: int) -> bool:
    army = player.muster()
    if army.size < player.game_settings.militia_size:
        player.dismiss(army, army.counts())
        army = player.muster()
    battle = player.attack(army, target_id, BattleRules.BASIC)
    return battle is not None and battle.winner == Side.ATTACKER
