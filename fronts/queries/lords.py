"""Where the lords' plans are computed, and what is remembered of them."""

from functools import lru_cache
from random import SystemRandom

from fronts.forecast.lords import HASTY, Lord, Mix, mix_of
from fronts.models.wars import QueensMix, WarHost
from heroes_lib.workers import PLAY, compute_here
from rules.war import Army
from rules.war.fronts import Plan
from rules.war.hosts import HOSTS


def lords_plan(lord: Lord, host: WarHost) -> Plan:
    """Until her thorough study of a host is stored, the Queen makes do with a hasty one."""
    study = QueensMix.objects.filter(host=host).first() if lord is Lord.QUEEN else None
    mix = Mix(study.plans, study.shares) if study else _quick_mix(lord, host.army)
    return mix.draw(host.army, SystemRandom())


@lru_cache(maxsize=len(Lord) * HOSTS)
def _quick_mix(lord: Lord, host: Army) -> Mix:
    if lord is Lord.QUEEN:
        return PLAY.compute(mix_of, lord, host, HASTY)
    return compute_here(mix_of, lord, host)
