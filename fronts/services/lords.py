"""The hosts of wars, and the lords' plans for them."""

from dataclasses import asdict
from functools import lru_cache
from random import SystemRandom

from armies.models import UnitTypes
from fronts.forecast.lords import Lord, Mix, mix_of
from fronts.models.wars import QueensMix, WarHost
from heroes_lib.background import in_background
from heroes_lib.workers import Lines, compute
from rules.war import Army
from rules.war.fronts import Plan
from rules.war.hosts import FIRST_HOST, HOSTS

#: Whoever needs a study that is under way waits for it, and doesn't begin another.
_studying = Lines(1)


def store_host(host: WarHost) -> WarHost:
    details = {"number": host.number, "troops": host.troops}
    return WarHost.objects.get_or_create(digest=host.digest, defaults=details)[0]


def lords_plan(lord: Lord, host: WarHost) -> Plan:
    mix = study(host) if lord is Lord.QUEEN else _mix(lord, host.army)
    return mix.draw(host.army, SystemRandom())


def queens_choice(unit_types: UnitTypes) -> list[int]:
    """The numbers that she has studied and two more, so that a crowd shares a few new studies."""
    hosts = [WarHost.numbered(n, unit_types) for n in range(HOSTS) if n != FIRST_HOST]
    studied = QueensMix.objects.filter(host__digest__in=[host.digest for host in hosts])
    known = list(studied.values_list("host__number", flat=True))
    return known + [host.number for host in hosts if host.number not in known][:2]


def begin_study(host: WarHost) -> None:
    """The Queen studies a new host while her opponent is planning."""
    if not QueensMix.objects.filter(host=host).exists():
        in_background(study, host)


def study(host: WarHost) -> Mix:
    with _studying.place_in(host.digest):
        if not (stored := QueensMix.objects.filter(host=host).first()):
            mix = asdict(_mix(Lord.QUEEN, host.army))
            stored, _ = QueensMix.objects.get_or_create(host=host, defaults=mix)
    return Mix(stored.plans, stored.shares)


@lru_cache(maxsize=len(Lord) * HOSTS)
def _mix(lord: Lord, host: Army) -> Mix:
    return compute(mix_of, lord, host)
