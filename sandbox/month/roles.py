"""What each kind of player does on their daily visit."""

from collections.abc import Callable
from datetime import timedelta
from random import Random

from rules.war import Army, BattleRules
from rules.war.stars import Marks
from sandbox.month.armies import PRICES, army_of, chance, counters, even_mix, price, trimmed
from sandbox.month.campaign import safe_party, stock_rungs
from sandbox.month.world import Camp, Player, World

#: The hourly income, and three card wins of 10 points.
DAILY_GOLD = 24 * 20 + 3 * 10 * 15
#: About a page of the list of opponents.
_ARMIES_LOOKED_AT = 10
#: Sure to lose to `_THROWN_TO` behind walls, for three stars and the most loot.
_DECOY, _THROWN_TO = army_of({"archer": 90}), army_of({"sword": 26})

Choose = Callable[[Army, int, BattleRules, Army], Army]


def tactician(world: World, player: Player) -> None:
    """Follows the lessons, picks counters, and stands where counters do worst."""
    hermit(world, player)
    _fight_fairly(world, player, counters)
    _station(player.camps[0])


def plodder(world: World, player: Player) -> None:
    """Buys an even mix, sends a share of everyone if the odds are good, and stations nothing."""
    if player.camps[0].warriors.troops:
        _fight_fairly(world, player, lambda army, gold, *_: trimmed(army, gold))
    _recruit(player, player.camps[world.day % 2], even_mix(player.gold))


def hermit(world: World, player: Player) -> None:
    """Plays the campaign for its third stars, and attacks no player."""
    home = player.camps[0]
    for rung in stock_rungs():
        party = safe_party(rung)
        while player.stars[rung.place] < 3:
            if not _top_up(player, home, party):
                return
            world.climb(player, party, rung)
    player.day_of_last_star = player.day_of_last_star or world.day


def trader(world: World, player: Player) -> None:
    """Of two friends, each puts out a decoy for the other to beat."""
    friend = next(each for each in world.players if each.role == "trader" and each is not player)
    _station(player.camps[0])
    _beat_decoy(world, player, friend)
    _recruit(player, player.camps[0], army_of({"axe": player.gold // 24}))


def giver(world: World, player: Player) -> None:
    """Puts out a decoy for a friend, and loses an attack on them too."""
    _station(player.camps[0])
    for friend, camp in world.targets(player):
        if friend.role == "taker" and _top_up(player, player.camps[0], army_of({"archer": 1})):
            world.attack(player, army_of({"archer": 1}), BattleRules.BASIC, friend, camp)
            return


def taker(world: World, player: Player) -> None:
    _beat_decoy(world, player, next(each for each in world.players if each.role == "giver"))
    _station(player.camps[0])
    _recruit(player, player.camps[0], army_of({"axe": player.gold // 24}))


def bully(world: World, player: Player) -> None:
    """Crushes the three cheapest armies, and takes a fair fight with the admin's."""
    home = player.camps[0]
    _recruit(player, home, army_of({"axe": player.gold // 12}))
    targets = sorted(world.targets(player), key=lambda each: price(each[1].warriors))
    for defender, camp in targets[:3]:
        if price(home.warriors) > 2 * price(camp.warriors) and not defender.shielded_until:
            world.attack(player, home.warriors, camp.rule_sets[0], defender, camp)
    for defender, camp in world.targets(player):
        if defender.role == "admin":
            party = trimmed(home.warriors, price(camp.warriors))
            if party.troops:
                world.attack(player, party, BattleRules.BASIC, defender, camp)
            return


#: How many play each role. The admin and the idlers sign up and never come back.
CAST = {"tactician": 4, "plodder": 8, "idler": 6, "admin": 1, "hermit": 1, "bully": 1}
CAST |= {"trader": 2, "giver": 1, "taker": 1}
_VISITS = {
    each.__name__: each for each in (tactician, plodder, hermit, trader, giver, taker, bully)
}


def play(seed: int, days: int = 30) -> World:
    roles = [role for role, count in CAST.items() for _ in range(count)]
    players = [Player(pk, role) for pk, role in enumerate(roles)]
    for player in players:
        if player.role not in ("plodder", "idler", "admin"):
            first, second = (camp.warriors for camp in player.camps)
            player.camps = [Camp(first.merge(second))]
    world = World(players, Random(seed))
    for world.day in range(1, days + 1):
        for player in world.rng.sample(players, len(players)):
            if visit := _VISITS.get(player.role):
                player.gold += DAILY_GOLD
                visit(world, player)
            world.pass_time(timedelta(days=1) / len(players))
    world.pass_time(timedelta(days=1))
    return world


def _fight_fairly(world: World, player: Player, choose: Choose) -> None:
    """Takes the best-paid of the fights that count and are won four times in five."""
    targets = [each for each in world.targets(player) if world.offer(player, *each)[2].rating]
    ours = player.camps[0].warriors
    within_reach = [each for each in targets if price(each[1].warriors) < 2 * price(ours)]
    options = []
    for defender, camp in world.rng.sample(within_reach, min(len(within_reach), _ARMIES_LOOKED_AT)):
        marks, offer = Marks.against(price(camp.warriors)), world.offer(player, defender, camp)
        # The forest costs warriors even in a win, so nobody chooses it.
        ways = [(gold, rules) for gold in reversed(marks) for rules in camp.rule_sets[:2]]
        for gold, rules in ways:
            party = choose(ours, gold, rules, camp.warriors)
            if chance(rules, party, camp.warriors) >= 0.8:
                reward = offer[marks.stars(price(party))]
                is_bloodless = rules is not BattleRules.TACTICAL
                if is_bloodless or price(party) < 3 * reward.gold:
                    options.append(((reward.gold, defender.rating), party, rules, defender, camp))
                break
    for _worth, party, rules, defender, camp in sorted(options, key=lambda each: each[0])[::-1]:
        is_there = party.counts <= player.camps[0].warriors.counts
        if is_there and world.offer(player, defender, camp)[2].rating:
            world.attack(player, party, rules, defender, camp)


def _station(camp: Camp) -> None:
    """On the ground where one type of the same price, at its best, does least harm."""
    if not camp.warriors.troops:
        return
    model = trimmed(camp.warriors, 1000)
    rivals = [Army.of({unit: price(model) * 4 // 5 // each}) for unit, each in PRICES.items()]
    camp.rules = min(
        reversed(BattleRules), key=lambda rules: max(chance(rules, each, model) for each in rivals)
    )


def _beat_decoy(world: World, player: Player, friend: Player) -> None:
    """The friend splits it off just then, and merges it back before anybody else can strike."""
    home = friend.camps[0]
    is_ready = _top_up(friend, home, _DECOY) and _top_up(player, player.camps[0], _THROWN_TO)
    if is_ready and (friend, home) in world.targets(player):
        decoy, home.warriors = Camp(_DECOY), home.warriors.minus(_DECOY.counts)
        world.attack(player, _THROWN_TO, BattleRules.ARMORED, friend, decoy)
        home.warriors = home.warriors.merge(decoy.warriors)
        home.wounded += decoy.wounded


def _top_up(player: Player, camp: Camp, wanted: Army) -> bool:
    """Buys what the army lacks, as far as the gold goes. Returns whether it has them all."""
    away = sum((wounded for _, wounded in camp.wounded), camp.warriors.counts)
    for unit, count in (wanted.counts - away).items():
        _recruit(player, camp, Army.of({unit: min(count, player.gold // PRICES[unit])}))
    return wanted.counts <= camp.warriors.counts


def _recruit(player: Player, camp: Camp, recruits: Army) -> None:
    player.gold -= price(recruits)
    camp.warriors = camp.warriors.merge(recruits)
