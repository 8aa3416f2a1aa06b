"""The armies of wars, and the lords' plans for them."""

from dataclasses import asdict
from functools import lru_cache
from random import SystemRandom

from armies.models import UnitTypes
from fronts.forecast.lords import Lord, Mix, mix_of
from fronts.models.wars import QueensMix, WarArmy
from heroes_lib.background import in_background
from heroes_lib.workers import Lines, compute
from rules.war import Army
from rules.war.fronts import Plan
from rules.war.war_armies import ARMIES, FIRST_ARMY

#: Whoever needs a study that is under way waits for it, and doesn't begin another.
_studying = Lines(1)


def store_army(army: WarArmy) -> WarArmy:
    details = {"number": army.number, "troops": army.troops}
    return WarArmy.objects.get_or_create(digest=army.digest, defaults=details)[0]


def lords_plan(lord: Lord, army: WarArmy) -> Plan:
    mix = study(army) if lord is Lord.QUEEN else _mix(lord, army.warriors)
    return mix.draw(army.warriors, SystemRandom())


def queens_choice(unit_types: UnitTypes) -> list[int]:
    """The numbers that she has studied and two more, so that a crowd shares a few new studies."""
    armies = [WarArmy.numbered(n, unit_types) for n in range(ARMIES) if n != FIRST_ARMY]
    studied = QueensMix.objects.filter(army__digest__in=[army.digest for army in armies])
    known = list(studied.values_list("army__number", flat=True))
    return known + [army.number for army in armies if army.number not in known][:2]


def begin_study(army: WarArmy) -> None:
    """The Queen studies a new army while her opponent is planning."""
    if not QueensMix.objects.filter(army=army).exists():
        in_background(study, army)


def study(army: WarArmy) -> Mix:
    with _studying.place_in(army.digest):
        if not (stored := QueensMix.objects.filter(army=army).first()):
            mix = asdict(_mix(Lord.QUEEN, army.warriors))
            stored, _ = QueensMix.objects.get_or_create(army=army, defaults=mix)
    return Mix(stored.plans, stored.shares)


@lru_cache(maxsize=len(Lord) * ARMIES)
def _mix(lord: Lord, warriors: Army) -> Mix:
    return compute(mix_of, lord, warriors)
