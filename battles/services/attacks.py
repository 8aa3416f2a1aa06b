"""An attack: checked, fought, and entered in both commanders' books."""

from dataclasses import dataclass
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Army, Commander, LedgerEntry, prices_of
from armies.models.army import ARMY_IS_GONE
from armies.services.gold import change_gold
from battles.models import Battle, Party, Report
from battles.models.report import names_of
from battles.queries import odds
from battles.queries.fair_play import defences_since, winners_since
from battles.queries.matchups import Matchup
from heroes_lib.refusals import RefusedError, StaleFormError
from heroes_lib.text import fold
from rules import war
from rules.war import BattleRules, Side
from rules.war.fair_play import Barrier, Defence
from rules.war.rating import is_rated, rating_change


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
    with transaction.atomic():
        # Computer commanders never change, so any number of players can fight one at once.
        players = (planned.attacker, planned.defender)
        Commander.objects.lock(*(player.pk for player in players if not player.is_computer))
        matchup = _check(commander, orders)
        if (matchup.ours, matchup.theirs) != (planned.ours, planned.theirs):
            raise StaleFormError
        return _settle(matchup, orders.rules, outcome)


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
    if not matchup.is_as_stamped(orders.stamp):
        raise StaleFormError
    return matchup


def _settle(matchup: Matchup, rules: BattleRules, outcome: war.Battle) -> Battle:
    armies = {Side.ATTACKER: matchup.army, Side.DEFENDER: matchup.target}
    battle = _write_up(matchup, rules, outcome)
    for side, army in armies.items():
        # A computer commander's army recovers at once, so the ladder is whole for everyone.
        if outcome.fate(side).losses and not army.commander.is_computer:
            army.store(outcome.fate(side).after)
    if outcome.winner and not (winner := armies[outcome.winner].commander).is_computer:
        killed, loser = (
            outcome.fate(outcome.winner.enemy).losses,
            armies[outcome.winner.enemy].commander,
        )
        battle.loot = matchup.loot_terms().pay(killed, prices_of(matchup.unit_types))
        reason = LedgerEntry.Reason.LADDER if loser.is_computer else LedgerEntry.Reason.LOOT
        if battle.loot:
            change_gold(
                winner, matchup.game_settings, battle.loot, reason, loser.username, battle.token
            )
    if not battle.against_computer:
        battle.rating_change = _rate(matchup, outcome.winner)
        _move_shields(matchup, outcome)
        matchup.defender.unread_reports += 1
        matchup.attacker.save()
        matchup.defender.save()
    battle.save()
    return battle


def _rate(matchup: Matchup, winner: Side | None) -> int | None:
    attacker, defender, game_settings = matchup.attacker, matchup.defender, matchup.game_settings
    since = matchup.now - game_settings.fair_play.period
    if not is_rated(winner, winners_since(attacker, defender, since)):
        return None
    change = rating_change(attacker.rating, defender.rating, winner, game_settings.rating_step)
    for side, commander in zip(Side, (attacker, defender), strict=True):
        commander.rating += change if side is Side.ATTACKER else -change
        commander.victories += winner is side
        commander.defeats += winner is side.enemy
    return change


def _move_shields(matchup: Matchup, outcome: war.Battle) -> None:
    attacker, defender, fair_play = (
        matchup.attacker,
        matchup.defender,
        matchup.game_settings.fair_play,
    )
    attacker.newcomer_since = attacker.shielded_until = None
    latest = Defence(matchup.now, outcome.winner is Side.ATTACKER, outcome.defender.losses.total())
    defender.shielded_until = fair_play.shield_after(
        [latest, *defences_since(defender, matchup.now - fair_play.period)],
        list(defender.armies.values_list("size", flat=True)),
        destroyed=not outcome.defender.after.troops,
    )


def _write_up(matchup: Matchup, rules: BattleRules, outcome: war.Battle) -> Battle:
    army, target = matchup.army, matchup.target
    parties = {
        side: Party(each.commander.username, each.name, each.commander.is_computer)
        for side, each in zip(Side, (army, target), strict=True)
    }
    return Battle(
        fought_at=matchup.now,
        rules=rules,
        attacker=army.commander,
        defender=target.commander,
        attacking_army_id=army.pk,
        defending_army_id=target.pk,
        against_computer=target.commander.is_computer,
        unread=not target.commander.is_computer,
        winner=outcome.winner or "",
        report=Report(rules, outcome, parties, names_of(matchup.unit_types)).to_json(),
        attacker_name=army.commander.username,
        defender_name=target.commander.username,
        attacker_losses=outcome.attacker.losses.total(),
        defender_losses=outcome.defender.losses.total(),
        attacker_fled=outcome.attacker.fled,
        defender_fled=outcome.defender.fled,
        search_key=fold(" ".join(f"{each.commander} {each.army}" for each in parties.values())),
    )
