"""What a battle leaves: the dead and the wounded, gold, rating, shields and the report."""

from armies.models import LedgerEntry
from armies.services.gold import change_gold
from armies.services.infirmary import admit_wounded
from battles.models import Battle, Party, Report
from battles.models.report import names_of
from battles.queries.fair_play import defences_since
from battles.queries.matchups import Matchup
from battles.services.feats import award_feats
from heroes_lib.text import fold
from rules import war
from rules.war import BattleRules, Side
from rules.war.fair_play import Defence
from rules.war.recruiting import price_of

Reason = LedgerEntry.Reason


def settle(matchup: Matchup, rules: BattleRules, outcome: war.Battle, chance: float) -> Battle:
    """The caller holds both players' locks. `chance` is the one that this result had."""
    battle = _write_up(matchup, rules, outcome)
    battle.stakes = matchup.stakes(outcome.winner, chance)
    if battle.against_computer:
        # Its army recovers at once, so the ladder is whole for everyone.
        _bury_attackers(matchup, outcome)
        if outcome.winner is Side.ATTACKER:
            _pay(battle, matchup, outcome, Side.ATTACKER)
    else:
        wealth = matchup.wealth[Side.DEFENDER]
        _bury_attackers(matchup, outcome)
        _tend_defenders(battle, matchup, outcome)
        if outcome.winner:
            _pay(battle, matchup, outcome, outcome.winner)
        _rate(battle, matchup, outcome.winner)
        _move_shields(battle, matchup, wealth)
        _tell_players(matchup)
        matchup.attacker.save()
        matchup.defender.save()
    battle.save()
    award_feats(battle, outcome)
    return battle


def _bury_attackers(matchup: Matchup, outcome: war.Battle) -> None:
    if outcome.attacker.losses:
        matchup.army.store(outcome.attacker.after)


def _tend_defenders(battle: Battle, matchup: Matchup, outcome: war.Battle) -> None:
    if fallen := outcome.defender.losses:
        matchup.target.store(outcome.defender.after)
        waves = matchup.game_settings.infirmary.admit(fallen, matchup.now)
        admit_wounded(matchup.target, waves)
        battle.wounded = sum(wave.warriors.total() for wave in waves)


def _pay(battle: Battle, matchup: Matchup, outcome: war.Battle, side: Side) -> None:
    commanders = {Side.ATTACKER: matchup.attacker, Side.DEFENDER: matchup.defender}
    winner, loser = commanders[side], commanders[side.enemy]
    killed = outcome.fate(side.enemy).losses
    pay = matchup.loot_terms(side, battle.stakes).pay(killed, matchup.prices)
    battle.loot, battle.loot_cut, battle.prize = pay.gold, pay.cut or "", matchup.prize
    loot = Reason.LADDER if loser.is_computer else Reason.LOOT
    for reason, gold in ((loot, battle.loot), (Reason.PRIZE, battle.prize)):
        if gold:
            change_gold(winner, matchup.game_settings, gold, reason, loser.username, battle.token)


def _rate(battle: Battle, matchup: Matchup, winner: Side | None) -> None:
    change = battle.rating_change = matchup.rating_change(winner, battle.stakes)
    if change is None:
        return
    for side, commander in zip(Side, (matchup.attacker, matchup.defender), strict=True):
        commander.rating += change if side is Side.ATTACKER else -change
        commander.victories += winner is side
        commander.defeats += winner is side.enemy


def _move_shields(battle: Battle, matchup: Matchup, defenders_wealth: int) -> None:
    attacker, defender = matchup.attacker, matchup.defender
    fair_play = matchup.game_settings.fair_play
    attacker.newcomer_since = attacker.shielded_until = None
    lost = battle.winner == Side.ATTACKER
    defender.shielded_until = fair_play.shield_after(
        [
            Defence(matchup.now, lost, battle.defender_losses, battle.harm),
            *defences_since(defender, matchup.now - fair_play.period),
        ],
        list(defender.armies.values_list("size", flat=True)),
        destroyed=battle.defender_destroyed,
        wealth=defenders_wealth,
    )


def _tell_players(matchup: Matchup) -> None:
    """The defender has news, and the attacker has answered all that the defender did to them."""
    matchup.defender.unread_reports += 1
    answered = Battle.objects.filter(
        defender=matchup.attacker, attacker=matchup.defender, avenged=False
    )
    if answered.update(avenged=True, unread=False):
        matchup.attacker.unread_reports = Battle.objects.unread_by(matchup.attacker).count()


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
        harm=price_of(outcome.defender.losses, matchup.prices),
        report=Report(rules, outcome, parties, names_of(matchup.unit_types)).to_json(),
        attacker_name=army.commander.username,
        defender_name=target.commander.username,
        attacker_losses=outcome.attacker.losses.total(),
        defender_losses=outcome.defender.losses.total(),
        attacker_fled=outcome.attacker.fled,
        defender_fled=outcome.defender.fled,
        attacker_destroyed=not outcome.attacker.after.troops,
        defender_destroyed=not outcome.defender.after.troops,
        search_key=fold(" ".join(f"{each.commander} {each.army}" for each in parties.values())),
    )
