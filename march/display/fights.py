"""A fight told in full, by the playback of any other battle."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from battles.display.playback import Playback
from battles.models import Party, Report
from march.display.cards import changes_of, face_of, verdict_of
from march.models import Setup
from rules.march import Band, History, Step
from rules.march.fights import outcome_of
from rules.war import Fate, Side, Verdict
from rules.war.grounds import FOUGHT_AS


def fights_of(history: History) -> list[Step]:
    return [step for step in history.steps if step.outcome and step.move.sent]


def show_fight(setup: Setup, step: Step) -> dict[str, Any]:
    assert isinstance(step.card, Band)
    face, sent = face_of(setup, step.card), step.move.sent
    context = {"face": face, "verdict": verdict_of(step), "changes": changes_of(step)}
    battle = step.before.battle(step.card, sent)
    # A later release may throw a battle's dice in another order. The stored outcome stands.
    if outcome_of(setup.road.units, battle, step.card.value) != step.outcome:
        return context
    if battle.verdict is Verdict.DAMAGE:
        ours, theirs = battle.attacker.before, battle.defender.before
        battle = replace(battle, attacker=Fate(ours, ours), defender=Fate(theirs, theirs))
    parties = {Side.ATTACKER: Party(_("Your army"), ""), Side.DEFENDER: Party(_("The band"), "")}
    rules = FOUGHT_AS[step.before.meeting(step.card, sent).ground]
    return context | {"playback": Playback(Report(rules, battle, parties, setup.names))}
