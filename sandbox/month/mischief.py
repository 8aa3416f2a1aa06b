"""How the other scripts prey on the weak, cheat, or attack without a thought."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from armies.models import Army
from rules.war import BattleRules, Side
from sandbox.month.diary import DAY
from sandbox.month.player import Player
from sandbox.month.scouting import open_to_attack, prospects, rules_to_win

#: A bully attacks armies of at most this share of his own's price.
_EASY_PREY = 0.75
_BULLY_ATTACKS = 6
#: What a raid is worth to a bully when it pays nothing, as a share of the full stakes.
_SPORT = 0.01
#: More than the daily limit on one player, so that the limit is put to the test.
_GRUDGE_ATTACKS = 8
#: The largest share of the winner's army that an accomplice can field and be sure to lose.
_THROWN = 0.85


def raid(player: Player, army: Army) -> None:
    """Sure attacks that cost nothing, on whoever would pay most, and then for the sport."""
    ours, most = player.load(army), _EASY_PREY * player.price_of(army)
    prey = {each.army: each for each in prospects(player, army) if each.price <= most}
    worth = Counter(
        {target: round(each.price * (each.stakes + _SPORT)) for target, each in prey.items()}
    )
    attacks = 0
    while attacks < _BULLY_ATTACKS and (worth := +worth):
        [(target, _)] = worth.most_common(1)
        rules = rules_to_win(player, ours, target)
        if not (battle := rules and player.attack(army, target.pk, rules)):
            del worth[target]
        elif battle.winner != Side.ATTACKER:
            return
        else:
            # Half of the army is left, and half of the stakes.
            worth[target] = 0 if battle.defender_destroyed else worth[target] // 4
            attacks += 1


def maul_newcomer(player: Player, army: Army) -> None:
    """Tactical attacks, which can destroy a whole army, on someone who joined today."""
    now = timezone.now()
    # On the first day everybody is new, and nobody is strong enough for this.
    joined_after = max(now - DAY, player.diary.began + timedelta(days=1))
    fresh = open_to_attack(player).filter(commander__date_joined__gt=joined_after)
    if not (first := fresh.filter(strength__lt=army.strength // 3).first()):
        return
    while target := first.commander.armies.order_by("-size", "pk").first():
        if not player.attack(army, target.pk, BattleRules.TACTICAL):
            return


def bear_grudge(player: Player) -> None:
    """Attacks a random player again and again, whatever the odds and the limits."""
    others = Army.objects.filter(commander__ladder_rank=None).exclude(commander=player.commander)
    if not (targets := list(others.order_by("pk").values_list("pk", flat=True))):
        return
    target, rules = player.rng.choice(targets), player.rng.choice(list(BattleRules))
    for _ in range(player.rng.choice((1, 1, 1, _GRUDGE_ATTACKS))):
        if not player.attack(player.muster(), target, rules):
            return


def take_a_thrown_fight(player: Player, army: Army, accomplice: Player) -> None:
    """The accomplice defends, since most of a defender's fallen come back."""
    whole = accomplice.muster()
    share = _THROWN * min(1, player.price_of(army) / accomplice.price_of(whole))
    if not (bait := accomplice.detach(whole, share)):
        return
    bait = accomplice.station(bait, None)
    pays = any(each.army == bait and each.stakes > 0.02 for each in prospects(player, army))
    if pays and (rules := rules_to_win(player, player.load(army), bait)):
        player.attack(army, bait.pk, rules)
    accomplice.muster()
