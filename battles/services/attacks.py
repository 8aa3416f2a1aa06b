"""An attack, from the player's orders to the stored report."""

from dataclasses import dataclass
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Army, Commander, Counts
from armies.models.army import ARMY_IS_GONE, GROUND_NAMES
from armies.services.wounded import return_wounded
from battles.models import UNCOUNTED_WORDS, Battle
from battles.queries.matchups import Matchup, standing_of_defender
from battles.queries.stamps import Stamp
from battles.services.aftermath import save_aftermath
from battles.services.fighting import fight
from heroes_lib.refusals import RefusedError
from rules import war
from rules.war import BattleRules
from rules.war.aftermath import aftermath
from rules.war.rewards import Reward


@dataclass(frozen=True)
class Orders:
    army_id: int
    target_id: int
    rules: BattleRules
    sent: Counts
    #: What the page showed.
    stamp: Stamp


def attack(commander: Commander, orders: Orders, rng: Random | None = None) -> Battle:
    return_wounded(*Commander.objects.filter(armies__in=[orders.army_id, orders.target_id]))
    matchup = _load(commander, orders)
    party = _check(matchup, orders)
    # A great battle takes seconds, so it is fought before any lock is taken.
    battle = fight(orders.rules, party, matchup.theirs, rng or Random())
    with transaction.atomic():
        # The campaign's commanders never change, so any number of players can fight one at once.
        players = (matchup.attacker, matchup.defender)
        Commander.objects.lock(*(each.pk for each in players if not each.is_computer))
        matchup = _load(commander, orders)
        _check(matchup, orders)
        result = aftermath(
            battle,
            matchup.ours,
            matchup.stars(party),
            matchup.reward(party),
            standing_of_defender(matchup),
            matchup.game_settings.shields,
            matchup.now,
        )
        return save_aftermath(matchup, orders.rules, battle, result)


def _load(commander: Commander, orders: Orders) -> Matchup:
    armies = Army.objects.filter(commander__is_active=True).select_related("commander")
    found = armies.in_bulk([orders.army_id, orders.target_id])
    army, target = found.get(orders.army_id), found.get(orders.target_id)
    if not army or army.commander_id != commander.pk:
        raise RefusedError(str(ARMY_IS_GONE), field="army")
    if not target:
        raise RefusedError(str(ARMY_IS_GONE))
    return Matchup.load(army.commander, army, target)


def _check(matchup: Matchup, orders: Orders) -> war.Army:
    """Returns those who go. Whatever differs from what the page showed refuses the attack."""
    shown, now = orders.stamp, matchup.stamp
    if shown.last_attack != now.last_attack:
        raise RefusedError(
            _("You have attacked this commander since this page was opened, so nobody went again.")
        )
    if refusal := matchup.refusal:
        shielded = _("That commander is shielded now.")
        raise RefusedError(shielded if refusal.until else _("You can't attack this commander now."))
    if orders.rules not in matchup.game_settings.enabled_rules:
        raise RefusedError(_("That ground is closed on this site for now."), field="rules")
    if matchup.ground and orders.rules not in matchup.rule_sets:
        words = _("That army is stationed, and fights only on its ground: %(ground)s.")
        raise RefusedError(words % {"ground": GROUND_NAMES[matchup.ground]}, field="rules")
    if not matchup.theirs.troops:
        raise RefusedError(_("Nobody is left standing in that army."))
    if change := _changed_odds(shown, now, orders.rules):
        raise _look_again(change)
    if not (party := matchup.party(orders.sent)).troops:
        raise RefusedError(_("Send at least one warrior."))
    promised = shown.rewards[matchup.stars(party)]
    if change := _changed_reward(promised, matchup.reward(party)):
        raise _look_again(change)
    return party


def _look_again(cause: str) -> RefusedError:
    return RefusedError(_("%(cause)s Nobody went: look again.") % {"cause": cause})


def _changed_odds(shown: Stamp, now: Stamp, rules: BattleRules) -> str:
    if shown.defenders != now.defenders:
        if now.wounded > shown.wounded:
            return _("Somebody else has attacked that army meanwhile.")
        if now.wounded < shown.wounded:
            return _("Their wounded have come back.")
        return _("That army's warriors have changed.")
    if shown.unit_table != now.unit_table:
        return _("The units' stats or prices have changed.")
    if shown.marks != now.marks:
        return _("The mark for the third star has moved.")
    orders = (shown.our_order, shown.their_order), (now.our_order, now.their_order)
    if rules is BattleRules.TACTICAL and orders[0] != orders[1]:
        return _("A melee order has changed.")
    return ""


def _changed_reward(promised: Reward, due: Reward) -> str:
    if due.uncounted and not promised.uncounted:
        return str(UNCOUNTED_WORDS[due.uncounted])
    if promised.uncounted and not due.uncounted:
        return _("This fight would now count for rating.")
    if promised.rating != due.rating:
        return _("Another battle has moved the ratings.")
    return "" if promised.gold == due.gold else _("The reward has changed.")
