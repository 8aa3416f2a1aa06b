"""The four ways to set out. Asked twice, each gives the run that is already under way."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from armies.models import GameSettings, UnitType
from battles.models.report import names_of
from heroes_lib.moments import today
from heroes_lib.refusals import RefusedError
from heroes_lib.tokens import new_token
from march.models import DailyRoad, Run, Setup
from march.queries import open_level
from rules.march import Road
from rules.march.rewards import DAILY_LEVEL


def new_setup(level: int, *, gentle: bool = False) -> dict[str, Any]:
    """A new road with today's unit stats, in its stored form. It holds the dice: never show it."""
    unit_types = UnitType.objects.by_key()
    road = Road.lay(new_token(), level, [each.unit for each in unit_types.values()])
    return Setup(road.with_gentle_start() if gentle else road, names_of(unit_types)).to_json()


def start_own(player: Player, level: int | None = None) -> Run:
    """On the highest open level, unless another is named."""
    highest = open_level(player)
    if level and level > highest:
        raise RefusedError(_("Win level %(level)s first.") % {"level": highest})
    is_first = not Run.objects.of(player).exists()
    return _start(player, new_setup(level or highest, gentle=is_first), Run.Origin.OWN)


def start_daily(player: Player, challenger: Run | None = None) -> Run:
    road, _created = DailyRoad.objects.get_or_create(
        day=today(), defaults={"setup": lambda: new_setup(DAILY_LEVEL)}
    )
    return _start(player, road.setup, Run.Origin.DAILY, day=road.day, challenger=challenger)


def start_challenge(player: Player, challenger: Run) -> Run:
    """Today's March stays itself, so that a first attempt at it takes a place."""
    if challenger.day == today():
        return start_daily(player, challenger)
    return _start(player, challenger.stored_setup, Run.Origin.CHALLENGE, challenger=challenger)


def start_round(player: Player, setup: dict[str, Any], round_url: str, deadline: datetime) -> Run:
    """A run that only its player can open, which earns nothing and whose ending leads there."""
    return _start(player, setup, Run.Origin.ROUND, round_url=round_url, deadline=deadline)


def check_switched_on() -> None:
    if not GameSettings.load().march_enabled:
        raise RefusedError(_("The March is switched off on this site."))


@transaction.atomic
def _start(player: Player, setup: dict[str, Any], origin: Run.Origin, **fields: Any) -> Run:
    check_switched_on()
    player.lock()
    runs = Run.objects.of(player)
    on_this_road = runs.filter(seed=setup["seed"])
    alike = runs.filter(origin=origin) if origin == Run.Origin.OWN else on_this_road
    if run := alike.playing().first():
        run.played_at = timezone.now()
        run.save(update_fields=["played_at"])
        return run
    return Run.objects.create(
        **player.fields(),
        **fields,
        origin=origin,
        seed=setup["seed"],
        stored_setup=setup,
        level=setup["level"],
        teaches=not runs.exists(),
        first_attempt=not on_this_road.exists(),
    )
