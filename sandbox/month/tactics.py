"""How scripted commanders pick their fights."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from armies.models import Army, Troop
from armies.models.army import ArmyQuerySet
from battles.forecast import forecast
from battles.queries.opponents import FairestFirst, unshielded
from rules import war
from rules.war import BattleRules, Side
from sandbox.month.diary import DAY
from sandbox.month.player import Player

#: The winner of these loses nobody.
_BLOODLESS = (BattleRules.BASIC, BattleRules.ARMORED)
_FORECAST_RUNS = 40
_SAFE_ODDS, _FAIR_ODDS = 0.97, 0.6
#: A bully attacks armies that deal at most this share of his own damage.
_EASY_PREY = 0.85
_BULLY_ATTACKS = 12
#: More than the daily limit on one player, so that the limit is put to the test.
_GRUDGE_ATTACKS = 8


def climb(player: Player, army: Army, most_attacks: int) -> None:
    """Tries the next rung, then collects from the best-paying ones until one pays nothing."""
    won = player.commander.attacks.filter(against_computer=True, winner=Side.ATTACKER)
    highest = won.aggregate(rank=Max("defender__ladder_rank", default=0))["rank"]
    rungs = Army.objects.of_computers().filter(commander__ladder_rank__lte=highest + 1)
    ours, earned = player.load(army), 0
    for rung in rungs.order_by("-commander__ladder_rank"):
        if not (rules := _rules_to_win(ours, player.load(rung), _BLOODLESS, _SAFE_ODDS)):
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
    for target in FairestFirst(_open_to_attack(player), army.strength)[0:3]:
        if rules := _rules_to_win(ours, player.load(target), tuple(BattleRules), _FAIR_ODDS):
            player.attack(army, target.pk, rules)
            return


def raid(player: Player, army: Army) -> None:
    """Basic attacks, which cost a winner nothing, always on the richest sure victim."""
    damage, worth = _scout(player)
    most = _EASY_PREY * player.load(army).totals.mean_damage
    prey = {target: worth[target] for target in worth if damage[target] <= most}
    attacks = 0
    while prey and attacks < _BULLY_ATTACKS:
        target = max(prey, key=lambda each: (prey[each], each))
        if not (battle := player.attack(army, target, BattleRules.BASIC)):
            # The shield covers all the victim's armies.
            for shielded in Army.objects.filter(commander__armies=target).values_list("pk"):
                prey.pop(shielded[0], None)
            prey.pop(target, None)
        elif battle.winner != Side.ATTACKER:
            return
        else:
            prey[target] //= 2
            attacks += 1


def maul_newcomer(player: Player, army: Army) -> None:
    """Tactical attacks, which can destroy a whole army, on someone who joined today."""
    now = timezone.now()
    # On the first day everybody is new, and nobody is strong enough for this.
    joined_after = max(now - DAY, player.diary.began + timedelta(days=1))
    fresh = _open_to_attack(player).filter(commander__date_joined__gt=joined_after)
    if not (first := fresh.filter(strength__lt=army.strength // 3).first()):
        return
    while target := first.commander.armies.order_by("-size", "pk").first():
        if not player.attack(army, target.pk, BattleRules.TACTICAL):
            return


def bear_grudge(player: Player) -> None:
    """Attacks a random player again and again, whatever the odds and the limits."""
    others = Army.objects.filter(commander__ladder_rank=None).exclude(commander=player.commander)
    if not (targets := list(others.values_list("pk", flat=True))):
        return
    target, rules = player.rng.choice(targets), player.rng.choice(list(BattleRules))
    for _ in range(player.rng.choice((1, 1, 1, _GRUDGE_ATTACKS))):
        if not player.attack(player.muster(), target, rules):
            return


def _open_to_attack(player: Player) -> ArmyQuerySet:
    others = Army.objects.filter(commander__ladder_rank=None).exclude(commander=player.commander)
    return unshielded(others, player.game_settings.fair_play, timezone.now())


def _scout(player: Player) -> tuple[Counter[int], Counter[int]]:
    """The mean damage and the price of each army that is open to attack."""
    troops = Troop.objects.filter(army__in=_open_to_attack(player))
    damage, worth = Counter[int](), Counter[int]()
    for army_id, key, count in troops.values_list("army", "unit_type__key", "count"):
        unit_type = player.unit_types[key]
        damage[army_id] += count * (unit_type.min_damage + unit_type.max_damage) // 2
        worth[army_id] += count * unit_type.price
    return damage, worth


def _rules_to_win(
    ours: war.Army, theirs: war.Army, choices: Sequence[BattleRules], odds: float
) -> BattleRules | None:
    for rules in choices:
        if forecast(rules, ours, theirs, _FORECAST_RUNS, seed=0).attacker.wins >= odds:
            return rules
    return None
