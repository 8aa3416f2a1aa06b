"""Writes down what the rules made of a battle. Nothing is decided here."""

from armies.models import Army, LedgerEntry
from armies.services.feats import award
from armies.services.gold import change_gold
from armies.services.wounded import admit_wounded
from battles.models import Battle, Party, Report
from battles.models.report import names_of
from battles.queries.matchups import Matchup
from heroes_lib.text import fold
from rules import war
from rules.feats.war import of_battle
from rules.war import BattleRules, Side
from rules.war.aftermath import Aftermath
from rules.war.recruiting import price_of


def save_aftermath(
    matchup: Matchup, rules: BattleRules, fought: war.Battle, result: Aftermath
) -> Battle:
    """The caller holds both players' locks."""
    army, target, attacker, defender = (
        matchup.army,
        matchup.target,
        matchup.attacker,
        matchup.defender,
    )
    assert army
    battle = _write_up(matchup, army, rules, fought, result)
    battle.save()
    if result.army != matchup.ours:
        army.store(result.army)
    if result.wounded:
        admit_wounded(target, result.wounded, result.healed_at)
        target.store(result.target)
    if result.gold:
        reason = LedgerEntry.Reason.PRIZE if defender.is_computer else LedgerEntry.Reason.LOOT
        change_gold(
            attacker,
            matchup.game_settings,
            result.gold,
            reason,
            defender.username,
            battle.token,
            note_ru=defender.username_ru,
        )
    if not defender.is_computer:
        _save_players(matchup, fought.winner, result)
    winner = attacker if fought.winner is Side.ATTACKER else defender
    if not winner.is_computer:
        award(winner.pk, of_battle(fought, matchup.prices), matchup.now, battle.token)
    return battle


def _save_players(matchup: Matchup, winner: Side | None, result: Aftermath) -> None:
    attacker, defender = matchup.attacker, matchup.defender
    if (change := result.rating_change) is not None:
        for side, commander in zip(Side, (attacker, defender), strict=True):
            commander.rating += change if side is Side.ATTACKER else -change
            commander.victories += winner is side
            commander.defeats += winner is side.enemy
    attacker.shielded_until, defender.shielded_until = None, result.shielded_until
    defender.unread_reports += 1
    attacker.save()
    defender.save()
    attacker.defences.filter(attacker=defender, avenged=False).update(avenged=True)


def _write_up(
    matchup: Matchup, army: Army, rules: BattleRules, fought: war.Battle, result: Aftermath
) -> Battle:
    target, attacker, defender = matchup.target, matchup.attacker, matchup.defender
    parties = {
        Side.ATTACKER: Party(attacker.username, army.name),
        Side.DEFENDER: Party(defender.username, target.name, defender.is_computer),
    }
    return Battle(
        fought_at=matchup.now,
        rules=rules,
        attacker=attacker,
        defender=defender,
        attacking_army_id=army.pk,
        defending_army_id=target.pk,
        against_computer=defender.is_computer,
        unread=not defender.is_computer,
        winner=fought.winner or "",
        stars=result.stars,
        attacker_price=price_of(fought.attacker.before.counts, matchup.prices),
        defender_price=matchup.their_price,
        loot=0 if defender.is_computer else result.gold,
        prize=result.gold if defender.is_computer else 0,
        rating_change=result.rating_change,
        uncounted=matchup.reward(fought.attacker.before).uncounted or "",
        defenders=matchup.theirs.size,
        wounded=result.wounded.total(),
        report=Report(rules, fought, parties, names_of(matchup.unit_types)).to_json(),
        attacker_name=attacker.username,
        defender_name=defender.username,
        defender_name_ru=defender.username_ru,
        defending_army_ru=target.name_ru,
        attacker_losses=fought.attacker.losses.total(),
        defender_losses=fought.defender.losses.total(),
        attacker_fled=fought.attacker.fled,
        defender_fled=fought.defender.fled,
        attacker_destroyed=not fought.attacker.after.troops,
        defender_destroyed=not fought.defender.after.troops,
        search_key=fold(" ".join(f"{each.commander} {each.army}" for each in parties.values())),
    )
