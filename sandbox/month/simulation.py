"""Moves the clock from visit to visit, and lets each script act."""

from datetime import UTC, datetime, timedelta
from random import Random

import time_machine

from armies.models import Commander, GameSettings, Troop, UnitType
from heroes_lib.progress import Progress
from sandbox.month.diary import DAY, Diary
from sandbox.month.player import Player
from sandbox.month.roles import Role

BEGINNING = datetime(2031, 3, 1, tzinfo=UTC)


def simulate(seed: int, roles: list[Role], days: int) -> Diary:
    """One player for each role given. Needs a database with the starting world and no players."""
    rng, diary = Random(seed), Diary(BEGINNING, days)
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    for computer in Commander.objects.computers():
        _enrol(computer, diary)
    visits = sorted(
        (moment, number) for number, role in enumerate(roles) for moment in _visits(role, days, rng)
    )
    players: dict[int, Player] = {}
    progress = Progress("days", days)
    with time_machine.travel(BEGINNING, tick=False) as clock:
        for moment, number in visits:
            clock.move_to(moment)
            role = roles[number]
            if number not in players:
                commander = Commander.objects.create_user(f"{role.name} {number}")
                diary.roles[commander.pk] = role.name
                _enrol(commander, diary)
                own_rng = Random(f"{seed} {number}")
                players[number] = Player(commander, own_rng, diary, game_settings, unit_types)
            role.visit(players[number])
            progress.reached((moment - BEGINNING).days)
    return diary


def _visits(role: Role, days: int, rng: Random) -> list[datetime]:
    """The first visit is the sign-up. A late one leaves a whole day before the end."""
    first = rng.randint(1, days - 2) if role.joins_late and days > 2 else 0
    later = [day for day in range(first + 1, days) if rng.random() < role.attendance]
    # People keep to a time of day, give or take an hour.
    usual_hour = rng.uniform(1, 23)
    return [
        BEGINNING + day * DAY + timedelta(minutes=int(60 * (usual_hour + rng.uniform(-1, 1))))
        for day in (first, *later)
    ]


def _enrol(commander: Commander, diary: Diary) -> None:
    for troop in Troop.objects.filter(army__commander=commander):
        diary.enrolled[commander.pk][troop.unit_type_id] += troop.count
