"""Moves the clock from visit to visit, and lets each script act."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import time_machine
from django.utils import timezone

from armies.models import Commander, GameSettings, Troop, UnitType
from armies.services.infirmary import return_wounded
from fronts.services import tournament
from heroes_lib.progress import Progress
from rules.war.fronts import even_split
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
    with time_machine.travel(BEGINNING, tick=False) as clock, _without_studies():
        for moment, number in visits:
            clock.move_to(moment)
            _catch_up(rng)
            role = roles[number]
            if number not in players:
                commander = Commander.objects.create_user(f"{role.name} {number}")
                own_rng = Random(f"{seed} {number}")
                player = Player(commander, own_rng, diary, game_settings, unit_types, str(number))
                _introduce(player, role, players.values())
                players[number] = player
            role.visit(players[number])
            progress.reached((moment - BEGINNING).days)
        clock.move_to(diary.ended)
        _catch_up(rng)
    return diary


@contextmanager
def _without_studies() -> Iterator[None]:
    """The lords play the even split, since working out their plans would take most of the run."""
    with patch.multiple(
        tournament,
        begin_study=lambda host: None,
        lords_plan=lambda lord, host: even_split(host.army),
    ):
        yield


def _catch_up(rng: Random) -> None:
    """What the pages do when somebody looks at them."""
    return_wounded(*Commander.objects.filter(wounded_due_at__lte=timezone.now()))
    tournament.settle_due(lambda play, *field: play(*field, seed=rng.getrandbits(32)))


def _introduce(player: Player, role: Role, others: Iterable[Player]) -> None:
    diary, pk = player.diary, player.commander.pk
    diary.roles[pk] = role.name
    _enrol(player.commander, diary)
    if role.is_paired and len(alike := diary.playing(role.name)) % 2 == 0:
        elder = next(each for each in others if each.commander.pk == alike[-2])
        elder.partner, player.address = player, elder.address
        diary.pairs.append((elder.commander.pk, pk))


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
