"""Whether a commander can strike back after an attack, and with what chance."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from armies.models import Army, Commander
from battles.models import Battle
from battles.queries import odds
from battles.queries.matchups import Matchup, chosen_army
from battles.queries.plans import Plan, advised, plans_for
from heroes_lib.workers import WorkersBusyError
from rules.war import Unit
from rules.war.revenge import Remedy


class Answer(NamedTuple):
    """The best plan with a real chance or, with none, the likeliest and what would mend it."""

    matchup: Matchup
    plan: Plan
    is_real: bool
    remedy: Remedy | None = None
    #: When the last of the wounded return.
    healed_at: datetime | None = None


def heir_of(commander_id: int | None, army_id: int) -> Army | None:
    """That army or, where it is gone, its commander's strongest."""
    armies = Army.objects.in_play().filter(commander=commander_id)
    return armies.filter(pk=army_id).first() or armies.order_by("-strength").first()


def former_commander(viewer: Commander, army_id: int) -> Commander | None:
    """Whose an army was, if it has fought the viewer."""
    met = Q(defender=viewer, attacking_army_id=army_id) | Q(
        attacker=viewer, defending_army_id=army_id
    )
    if not (battle := Battle.objects.filter(met).for_lists().first()):
        return None
    return battle.attacker if battle.defender_id == viewer.pk else battle.defender


def first_to_avenge(commander: Commander, defences: Iterable[Battle]) -> Matchup | None:
    """The commander's strongest army against the first of these attackers that it may attack."""
    for defence in (each for each in defences if not each.avenged):
        army = chosen_army(list(commander.armies.all()))
        if army and (target := heir_of(defence.attacker_id, defence.attacking_army_id)):
            with suppress(Army.DoesNotExist):
                if not (matchup := Matchup.of(army, target)).barrier:
                    return matchup
    return None


def answer(matchup: Matchup) -> Answer | None:
    """None while the workers are busy."""
    plans, revenge = plans_for(matchup), matchup.game_settings.revenge
    if not all(plan.forecast for plan in plans):
        return None
    if best := advised([plan for plan in plans if revenge.is_real(plan.outlook.chance)]):
        return Answer(matchup, best, is_real=True)
    others = matchup.attacker.armies.exclude(pk=matchup.army.pk).prefetch_related("troops")
    wounded, healed_at = Counter[Unit](), None
    for each in matchup.attacker.wounded.all():
        wounded[matchup.unit_types[each.unit_type_id].unit] += each.count
        healed_at = each.returns_at
    try:
        remedy = odds.remedy(
            revenge,
            (matchup.ours, *(army.load(matchup.unit_types) for army in others)),
            tuple(wounded.items()),
            matchup.theirs,
            tuple(matchup.rule_sets),
            tuple(matchup.prices.items()),
        )
    except WorkersBusyError:
        return None
    likeliest = max(plans, key=lambda plan: plan.outlook.chance)
    return Answer(matchup, likeliest, is_real=False, remedy=remedy, healed_at=healed_at)
