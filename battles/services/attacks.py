"""An attack: checked, fought, and entered in both commanders' books."""

from dataclasses import dataclass
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Army, Commander
from armies.models.army import ARMY_IS_GONE, GROUND_NAMES
from battles.models import RULES_NAMES, Battle
from battles.queries import odds
from battles.queries.matchups import Matchup
from battles.services.aftermath import settle
from heroes_lib.refusals import RefusedError, StaleFormError
from rules.war import BattleRules, Side
from rules.war.fair_play import Barrier
from rules.war.grounds import FOUGHT_AS


@dataclass(frozen=True)
class Orders:
    army_id: int
    target_id: int
    rules: BattleRules
    #: What `attack_stamp` gave when the form was drawn.
    stamp: str


class AttackBarredError(RefusedError):
    def __init__(self, barrier: Barrier) -> None:
        super().__init__(_("You can't attack this commander now."))
        self.barrier = barrier


def attack(commander: Commander, orders: Orders, rng: Random | None = None) -> Battle:
    # A great battle takes seconds, so it is fought before any lock is taken, and counts only if
    # neither army nor any stat has changed meanwhile.
    planned = _check(commander, orders)
    outcome = odds.fight(orders.rules, planned.ours, planned.theirs, rng or Random())
    chance = _chance_of(outcome.winner, planned, orders.rules)
    with transaction.atomic():
        # Computer commanders never change, so any number of players can fight one at once.
        players = (planned.attacker, planned.defender)
        Commander.objects.lock(*(player.pk for player in players if not player.is_computer))
        matchup = _check(commander, orders)
        if (matchup.ours, matchup.theirs) != (planned.ours, planned.theirs):
            raise StaleFormError
        return settle(matchup, orders.rules, outcome, chance)


def _check(commander: Commander, orders: Orders) -> Matchup:
    found = Army.objects.in_play().in_bulk([orders.army_id, orders.target_id])
    army, target = found.get(orders.army_id), found.get(orders.target_id)
    if not army or army.commander_id != commander.pk:
        raise RefusedError(str(ARMY_IS_GONE), field="army")
    if not target:
        raise RefusedError(str(ARMY_IS_GONE))
    try:
        matchup = Matchup.of(army, target)
    except Army.DoesNotExist:
        raise StaleFormError from None
    if barrier := matchup.barrier:
        raise AttackBarredError(barrier)
    if orders.rules not in matchup.game_settings.enabled_rules:
        raise RefusedError(_("That rule set is switched off. Choose another."), field="rules")
    ground = matchup.game_settings.stationing.ground(target.ground)
    if ground and orders.rules not in matchup.rule_sets:
        words = {"ground": GROUND_NAMES[ground], "rules": RULES_NAMES[FOUGHT_AS[ground]]}
        message = _("That army is stationed (%(ground)s), so the battle can only be %(rules)s.")
        raise RefusedError(message % words, field="rules")
    if not matchup.is_as_stamped(orders.stamp, orders.rules):
        raise StaleFormError
    return matchup


def _chance_of(winner: Side | None, matchup: Matchup, rules: BattleRules) -> float:
    """Where it can't matter, or the workers are busy, the result counts as a sure one."""
    if matchup.has_stakes and matchup.weight(winner) and (forecast := matchup.forecast(rules)):
        return {
            Side.ATTACKER: forecast.attacker.wins,
            Side.DEFENDER: forecast.defender.wins,
            None: forecast.draws,
        }[winner]
    return 1
