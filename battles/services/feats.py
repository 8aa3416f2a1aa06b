from armies.services.feats import award
from battles.models import Battle
from rules import war
from rules.feats.war import of_battle


def award_feats(battle: Battle, outcome: war.Battle) -> None:
    winner = battle.attacker if outcome.winner is war.Side.ATTACKER else battle.defender
    if winner and not winner.is_computer:
        award(winner.pk, of_battle(outcome), battle.fought_at, battle.token)
