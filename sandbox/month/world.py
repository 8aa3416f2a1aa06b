"""The books that the site keeps in its database. Every decision is that of `rules.war`."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

from rules.war import Army, BattleRules, Side, Unit, fight
from rules.war.aftermath import aftermath
from rules.war.recruiting import starting_armies
from rules.war.rewards import Reward, Rewards
from rules.war.shields import Defender, Shields, refusal
from rules.war.stars import Marks
from sandbox.month.armies import PRICES, price
from sandbox.month.campaign import Rung


@dataclass(eq=False)
class Camp:
    """One army, as it stands."""

    warriors: Army
    #: Those of its ground. None lets the attacker choose.
    rules: BattleRules | None = None
    wounded: list[tuple[datetime, Counter[Unit]]] = field(default_factory=list)

    @property
    def rule_sets(self) -> list[BattleRules]:
        return [self.rules] if self.rules else list(BattleRules)


@dataclass(eq=False)
class Player:
    pk: int
    role: str
    camps: list[Camp] = field(default_factory=lambda: list(map(Camp, starting_armies(PRICES))))
    gold: int = 500
    rating: int = 1000
    shielded_until: datetime | None = None
    is_computer = False
    counted_today: list["Player"] = field(default_factory=list)
    lost_today: int = 0
    #: By the rung's place.
    stars: Counter[int] = field(default_factory=Counter)
    # For the figures.
    attacks: int = 0
    loot: int = 0
    rating_from_attacks: int = 0
    day_of_last_star: int | None = None


@dataclass
class World:
    players: list[Player]
    rng: Random
    rewards: Rewards = field(default_factory=Rewards)
    shields: Shields = field(default_factory=Shields)
    day: int = 0
    now: datetime = datetime(2031, 3, 1, tzinfo=UTC)
    longest_absence: timedelta = timedelta()

    def pass_time(self, time: timedelta) -> None:
        yesterday, self.now = self.now.date(), self.now + time
        for player in self.players:
            if self.now.date() > yesterday:
                player.counted_today, player.lost_today = [], 0
            for camp in player.camps:
                while camp.wounded and camp.wounded[0][0] <= self.now:
                    camp.warriors = camp.warriors.plus(camp.wounded.pop(0)[1])

    def targets(self, attacker: Player) -> list[tuple[Player, Camp]]:
        return [
            (player, camp)
            for player in self.players
            for camp in player.camps
            if camp.warriors.troops and not refusal(attacker, player, self.now)
        ]

    def offer(self, attacker: Player, defender: Player, target: Camp) -> dict[int, Reward]:
        uncounted = self.rewards.why_uncounted(
            target.warriors.size,
            fought_today=len(attacker.counted_today),
            same_player=defender in attacker.counted_today,
            unused=defender.role == "admin",
        )
        ratings = (attacker.rating, defender.rating)
        return self.rewards.against_player(price(target.warriors), ratings, uncounted)

    def attack(
        self, attacker: Player, party: Army, rules: BattleRules, defender: Player, target: Camp
    ) -> None:
        """The party comes from the attacker's first army."""
        home, stars = attacker.camps[0], Marks.against(price(target.warriors)).stars(price(party))
        reward = self.offer(attacker, defender, target)[stars]
        battle = fight(rules, party, target.warriors, self.rng)
        others = any(camp.warriors.troops for camp in defender.camps if camp is not target)
        standing = Defender(defender.lost_today, others)
        result = aftermath(battle, home.warriors, stars, reward, standing, self.shields, self.now)

        is_real = target.warriors.size >= self.shields.least_army
        defender.lost_today += is_real and battle.winner is Side.ATTACKER
        home.warriors, target.warriors = result.army, result.target
        attacker.shielded_until, defender.shielded_until = None, result.shielded_until
        attacker.gold += result.gold
        attacker.loot += result.gold
        attacker.attacks += 1
        if result.rating_change is not None:
            attacker.counted_today.append(defender)
            attacker.rating += result.rating_change
            attacker.rating_from_attacks += result.rating_change
            defender.rating -= result.rating_change
        if result.wounded:
            target.wounded.append((result.healed_at, result.wounded))
            self.longest_absence = max(self.longest_absence, result.healed_at - self.now)

    def climb(self, player: Player, party: Army, rung: Rung) -> None:
        home, stars = player.camps[0], rung.marks.stars(price(party))
        reward = self.rewards.on_campaign(rung.place, player.stars[rung.place])[stars]
        battle = fight(rung.rules, party, rung.army, self.rng)
        result = aftermath(battle, home.warriors, stars, reward, None, self.shields, self.now)
        home.warriors = result.army
        player.gold += result.gold
        player.stars[rung.place] = max(player.stars[rung.place], result.stars)
