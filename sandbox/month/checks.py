"""What must hold of the game's rewards."""

from collections.abc import Iterator
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from battles.forecast import odds_of
from rules.war import Army, BattleRules, Unit
from rules.war.recruiting import starting_armies
from rules.war.rewards import Rewards
from rules.war.stars import Marks
from sandbox.month.armies import PRICES, cheapest, price
from sandbox.month.world import Player, World

#: "About a month", in days.
_MONTH = range(24, 37)


class Gamble(NamedTuple):
    """A fair fight at 80%. Both figures are means over wins and defeats, in gold."""

    loot: float
    dead: float


def gambles(enemy: Army, rules: BattleRules, rewards: Rewards) -> Iterator[Gamble]:
    """One for each type that can have that chance alone."""
    marks = Marks.against(price(enemy))
    offer = rewards.against_player(price(enemy), (1000, 1000), None)
    for unit, each in PRICES.items():

        def buy(gold: int, unit: Unit = unit, each: int = each) -> Army:
            return Army.of({unit: gold // each})

        if party := cheapest(buy, rules, enemy, 0.8, marks.two):
            ours = odds_of(rules, party, enemy).attacker
            yield Gamble(ours.wins * offer[marks.stars(price(party))].gold, ours.dead * each)


def cast(world: World, *roles: str) -> list[Player]:
    return [player for player in world.players if player.role in roles]


def checks(world: World) -> dict[str, bool]:
    tacticians, friends = cast(world, "tactician"), cast(world, "trader", "giver", "taker")
    lead = median(each.rating for each in tacticians) - median(
        each.rating for each in cast(world, "plodder")
    )
    last_star = median(each.day_of_last_star or 99 for each in tacticians)
    start = starting_armies(PRICES)
    fair_fights = [
        each
        for army in start
        for rules in BattleRules
        for each in gambles(army, rules, world.rewards)
    ]
    return {
        "a fair fight at 80% pays half as much again as its dead cost": all(
            each.loot >= 1.5 * each.dead for each in fair_fights
        ),
        "all 30 stars take about a month": int(last_star) in _MONTH,
        "thrown fights pay no more than honest ones": max(each.loot for each in friends)
        <= median(each.loot for each in tacticians),
        "thrown fights lift a rating no higher": max(each.rating for each in friends)
        <= max(each.rating for each in tacticians),
        "crushing the weak, or the admin, gains nothing": all(
            each.attacks and not (each.loot or each.rating_from_attacks)
            for each in cast(world, "bully")
        ),
        "a day after a raid no warrior is lost": world.longest_absence <= timedelta(days=1)
        and all([camp.warriors for camp in each.camps] == start for each in cast(world, "idler")),
        "counters and grounds are worth 150 rating": lead >= 150,
    }
