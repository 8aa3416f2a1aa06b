"""Attacking, and reading the reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from random import Random

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from armies import gold
from armies.lookups import lock_commander
from armies.models import Army, Commander, GameSettings, LedgerEntry, UnitType, UnitTypes
from armies.models.commander import RECORD_FIELDS
from armies.muster import muster_all
from armies.wording import ARMY_IS_GONE
from battles import odds, spoils
from battles.fair_play import Umpire, shield_after_defence
from battles.models import Battle
from battles.reports import Party, Report, names_of
from heroes_lib.refusals import RefusedError, StaleFormError
from heroes_lib.text import fold
from rules import war
from rules.war import BattleRules, Side


@dataclass(frozen=True)
class Orders:
    army_id: int
    target_id: int
    rules: BattleRules
    #: What `attack_stamp` gave when the form was drawn.
    stamp: str


@dataclass(frozen=True)
class _Engagement:
    """Both armies and the world around them, read at one moment."""

    armies: dict[Side, Army]
    values: tuple[war.Army, war.Army]
    unit_types: UnitTypes
    game_settings: GameSettings
    now: datetime


def attack_stamp(attacker: Commander, target: Army) -> str:
    """Names the state that a form was drawn for, with every army that it lets the player choose."""
    return " ".join(sorted(_marks(attacker, target, attacker.armies.all())))


def attack(commander: Commander, orders: Orders, rng: Random | None = None) -> Battle:
    # A great battle takes seconds, so it is fought before any lock is taken, and counts only if
    # neither army nor any stat has changed meanwhile.
    planned = _engage(commander, orders)
    outcome = odds.fight(orders.rules, *planned.values, rng or Random())
    with transaction.atomic():
        # Computer commanders never change, so any number of players can fight one at once.
        players = (army.commander for army in planned.armies.values())
        Commander.objects.lock(*(player.pk for player in players if not player.is_computer))
        engagement = _engage(commander, orders)
        if engagement.values != planned.values:
            raise StaleFormError
        return _settle(engagement, orders.rules, outcome)


@transaction.atomic
def mark_read(commander: Commander, battle: Battle | None = None) -> int:
    """Marks one report, or all. Returns how many are still unread."""
    commander = lock_commander(commander)
    unread = Battle.objects.unread_by(commander)
    reading = unread.filter(pk=battle.pk) if battle else unread
    reading.lock()
    reading.update(unread=False)
    commander.unread_reports = unread.count()
    commander.save(update_fields=["unread_reports"])
    return commander.unread_reports


def _marks(attacker: Commander, target: Army, own: Iterable[Army]) -> set[str]:
    """One changes with each attack on the target's commander, so a form works only once."""
    earlier = attacker.attacks.filter(defender=target.commander_id).aggregate(last=Max("pk"))
    return {f"{earlier['last'] or 0}", *(f"{army.pk}:{army.version}" for army in (target, *own))}


def _engage(commander: Commander, orders: Orders) -> _Engagement:
    found = Army.objects.in_play().in_bulk([orders.army_id, orders.target_id])
    army, target = found.get(orders.army_id), found.get(orders.target_id)
    if not army or army.commander_id != commander.pk:
        raise RefusedError(str(ARMY_IS_GONE), field="army")
    if not target:
        raise RefusedError(str(ARMY_IS_GONE))
    game_settings, now = GameSettings.load(), timezone.now()
    if refusal := Umpire(commander, game_settings, now).refusal(target.commander):
        raise RefusedError(refusal)
    if orders.rules not in game_settings.enabled_rules:
        raise RefusedError(_("That rule set is switched off. Choose another."), field="rules")
    unit_types = UnitType.objects.by_key()
    ours, theirs = (each.value for each in muster_all([army, target], unit_types))
    is_current = _marks(commander, target, [army]).issubset(orders.stamp.split())
    # Before the lock is taken, an army may lose its troops between two of these queries.
    if not (is_current and ours.troops and theirs.troops):
        raise StaleFormError
    armies = {Side.ATTACKER: army, Side.DEFENDER: target}
    return _Engagement(armies, (ours, theirs), unit_types, game_settings, now)


def _settle(engagement: _Engagement, rules: BattleRules, outcome: war.Battle) -> Battle:
    game_settings, now = engagement.game_settings, engagement.now
    commanders = {side: army.commander for side, army in engagement.armies.items()}
    attacker, defender = commanders[Side.ATTACKER], commanders[Side.DEFENDER]
    battle = _write_up(engagement, rules, outcome)
    if outcome.winner and not commanders[outcome.winner].is_computer:
        terms = spoils.loot_terms(attacker, defender, game_settings, now)
        battle.loot = terms.pay(outcome.fate(outcome.winner.enemy).losses, engagement.unit_types)
    if not defender.is_computer:
        battle.rating_change = spoils.rating_at_stake(
            attacker, defender, outcome.winner, game_settings, now
        )
    battle.save()

    for side, army in engagement.armies.items():
        # A computer commander's army recovers at once, so the ladder is whole for everyone.
        if outcome.fate(side).losses and not army.commander.is_computer:
            army.store(outcome.fate(side).after)
    if outcome.winner and battle.loot:
        reason = LedgerEntry.Reason.LADDER if defender.is_computer else LedgerEntry.Reason.LOOT
        winner, loser = commanders[outcome.winner], commanders[outcome.winner.enemy]
        gold.change_gold(winner, game_settings, battle.loot, reason, loser.username, battle.token)
    if not defender.is_computer:
        _update_records(commanders, battle, outcome, game_settings)
    return battle


def _write_up(engagement: _Engagement, rules: BattleRules, outcome: war.Battle) -> Battle:
    army, target = engagement.armies[Side.ATTACKER], engagement.armies[Side.DEFENDER]
    parties = {
        side: Party(each.commander.username, each.name, each.commander.is_computer)
        for side, each in engagement.armies.items()
    }
    return Battle(
        fought_at=engagement.now,
        rules=rules,
        attacker=army.commander,
        defender=target.commander,
        attacking_army_id=army.pk,
        defending_army_id=target.pk,
        against_computer=target.commander.is_computer,
        unread=not target.commander.is_computer,
        winner=outcome.winner or "",
        report=Report(rules, outcome, parties, names_of(engagement.unit_types)).to_json(),
        attacker_name=army.commander.username,
        defender_name=target.commander.username,
        attacker_losses=outcome.attacker.losses.total(),
        defender_losses=outcome.defender.losses.total(),
        attacker_fled=outcome.attacker.fled,
        defender_fled=outcome.defender.fled,
        search_key=fold(" ".join(f"{each.commander} {each.army}" for each in parties.values())),
    )


def _update_records(
    commanders: dict[Side, Commander], battle: Battle, outcome: war.Battle, settings: GameSettings
) -> None:
    attacker, defender = commanders[Side.ATTACKER], commanders[Side.DEFENDER]
    attacker.rating += battle.rating_change or 0
    defender.rating -= battle.rating_change or 0
    if outcome.winner and battle.rating_change is not None:
        commanders[outcome.winner].victories += 1
        commanders[outcome.winner.enemy].defeats += 1
    attacker.newcomer_since = attacker.shielded_until = None
    defender.unread_reports += 1
    defender.shielded_until = shield_after_defence(
        defender,
        settings,
        battle.fought_at,
        lost=outcome.winner is Side.ATTACKER,
        destroyed=not outcome.defender.after.troops,
    )
    for commander in (attacker, defender):
        commander.save(update_fields=RECORD_FIELDS)
