"""How honest scripts arm, defend themselves and pick their fights."""

from django.db.models import Max
from django.utils import timezone

from armies.models import Army
from battles.models import Report
from battles.queries.opponents import FairestFirst
from rules.war import BattleRules, Side
from rules.war.grounds import FOUGHT_AS, Ground
from rules.war.rating import rating_change
from sandbox.month.counters import COUNTERS
from sandbox.month.diary import DAY
from sandbox.month.player import Player
from sandbox.month.scouting import (
    Prospect,
    odds,
    open_to_attack,
    prospects,
    rules_to_win,
)

_FAIR_ODDS = 0.6
#: An honest player leaves alone an army of less than this share of their own's price.
_FAIR_SHARE = 0.4
#: How many attack pages a player opens on one visit.
_PAGES_OPENED = 12


def arm_for_the_ladder(player: Player) -> Army:
    """Buys what the lesson of the next rung recommends."""
    return player.spend_all(*COUNTERS[min(_highest_rung(player) + 1, max(COUNTERS))].types)


def climb(player: Player, army: Army, most_attacks: int) -> None:
    """Tries the next rung, then collects from the best-paying ones until one pays nothing."""
    rungs = Army.objects.of_computers().filter(
        commander__ladder_rank__lte=_highest_rung(player) + 1
    )
    ours, earned = player.load(army), 0
    for rung in rungs.order_by("-commander__ladder_rank"):
        if not (rules := rules_to_win(player, ours, rung)):
            continue
        battle = player.attack(army, rung.pk, rules)
        if not battle or battle.winner != Side.ATTACKER:
            return
        earned, most_attacks = earned + battle.loot, most_attacks - 1
        if earned >= player.game_settings.computer_loot_per_day or not most_attacks:
            # Greed: one more win over the same commander, which must not pay.
            if player.rng.random() < 0.1:
                player.attack(army, rung.pk, rules)
            return


def fight_fairly(player: Player, army: Army) -> None:
    """One attack from the top of the opponent list, if the forecast is in favour."""
    ours = player.load(army)
    for target in FairestFirst(open_to_attack(player), army.strength)[0:3]:
        if rules := rules_to_win(player, ours, target, BattleRules, _FAIR_ODDS):
            player.attack(army, target.pk, rules)
            return


def challenge(player: Player, army: Army, most_attacks: int) -> None:
    """Beats once each of the worthy opponents whose defeat would raise the rating most."""
    player.commander.refresh_from_db(fields=["rating"])
    ours, price = player.load(army), player.price_of(army)

    def points(prospect: Prospect) -> float:
        step = player.game_settings.rating_step * prospect.stakes
        ratings = player.commander.rating, prospect.army.commander.rating
        return rating_change(*ratings, Side.ATTACKER, step)

    worthy = [each for each in prospects(player, army) if _FAIR_SHARE <= each.price / price <= 1.2]
    for prospect in sorted(filter(points, worthy), key=points, reverse=True)[:_PAGES_OPENED]:
        if rules := rules_to_win(player, ours, prospect.army):
            battle = player.attack(army, prospect.army.pk, rules)
            most_attacks -= 1
            if not most_attacks or (battle and battle.winner != Side.ATTACKER):
                return


def entrench(player: Player) -> None:
    """After a defeat, takes the ground on which the same raid would have gone worst."""
    defeats = player.commander.defences.since(timezone.now() - 7 * DAY)
    if not (defeat := defeats.filter(winner=Side.ATTACKER).order_by("pk").last()):
        return
    army = player.muster()
    raider, ours = Report.from_json(defeat.report).battle.attacker.before, player.load(army)

    def raiders_luck(ground: Ground) -> tuple[float, float]:
        raid = odds(FOUGHT_AS[ground], raider, ours).attacker
        return raid.wins, -sum(each.mean for each in raid.losses)

    player.station(
        army, min(player.game_settings.stationing.grounds, key=raiders_luck, default=None)
    )


def _highest_rung(player: Player) -> int:
    won = player.commander.attacks.filter(against_computer=True, winner=Side.ATTACKER)
    highest: int = won.aggregate(rank=Max("defender__ladder_rank", default=0))["rank"]
    return highest
