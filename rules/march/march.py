"""A position on the March. A move returns a new position."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.cards import BATTLE
from rules.cards.turns import deal
from rules.march.banners import Rules, bent_by
from rules.march.cards import Band, Card, Counts, Heart, Recruits
from rules.march.dice import Dice
from rules.march.errors import IllegalMoveError, Obstacle
from rules.march.fights import Meeting, Outcome, battle_of, cost_of, meet, outcome_of
from rules.march.moves import SKIP, Move
from rules.march.road import Act, Road
from rules.war import Battle
from rules.war.grounds import Ground

MAX_HEALTH = BATTLE.max_health
CARDS_PER_TURN = BATTLE.cards_per_turn
FIRST_WARRIORS = 3
#: The gate is the last.
TURNS_PER_ACT = 5


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class March:
    road: Road
    companies: Counts
    #: How often each company has fought this turn.
    fought: Counts
    health: int = MAX_HEALTH
    banners: tuple[str, ...] = ()
    #: The banners of which one must be picked now.
    offer: tuple[str, ...] = ()
    #: The turns finished, through all the acts. A skipped one doesn't count.
    turns: int = 0
    deck: tuple[Card, ...] = ()
    table: tuple[Card, ...] = ()
    taken: int = 0
    just_skipped: bool = False
    #: Whether a heart taken now would be wasted.
    sated: bool = False
    #: Whether this turn's last fight was won.
    after_win: bool = False
    #: The values of the bands beaten.
    beaten: int = 0

    @classmethod
    def start(cls, road: Road) -> "March":
        count = len(road.units)
        return cls(road, (FIRST_WARRIORS,) * count, (0,) * count)._begin_act()

    @property
    def rules(self) -> Rules:
        return bent_by(self.banners)

    @property
    def act_number(self) -> int:
        """From 0."""
        return min(self.turns // TURNS_PER_ACT, len(self.road.acts) - 1)

    @property
    def act(self) -> Act:
        return self.road.acts[self.act_number]

    @property
    def turns_left(self) -> int:
        """With this one."""
        return TURNS_PER_ACT * len(self.road.acts) - self.turns

    @property
    def at_gate(self) -> bool:
        return (self.turns + 1) % TURNS_PER_ACT == 0

    @property
    def left_to_take(self) -> int:
        return CARDS_PER_TURN - self.taken

    @property
    def status(self) -> Status:
        if self.health <= 0:
            return Status.LOST
        return Status.PLAYING if self.turns_left else Status.WON

    @property
    def score(self) -> int:
        return self.beaten + (self.health + sum(self.companies)) * (self.status is Status.WON)

    @property
    def fights_allowed(self) -> Counts:
        """In a turn, for each company."""
        rules = self.rules
        is_desperate = self.health <= rules.desperate_at
        return tuple(
            1 + (is_desperate or unit.key == rules.fights_twice) if count else 0
            for unit, count in zip(self.road.units, self.companies, strict=True)
        )

    @property
    def fights_left(self) -> Counts:
        pairs = zip(self.fights_allowed, self.fought, strict=True)
        return tuple(max(0, allowed - fought) for allowed, fought in pairs)

    @property
    def ready(self) -> tuple[str, ...]:
        """The companies that can be sent."""
        pairs = zip(self.road.units, self.fights_left, strict=True)
        return tuple(unit.key for unit, left in pairs if left)

    def card(self, code: str) -> Card | None:
        return next((card for card in self.table if card.code == code), None)

    def obstacle(self, move: Move) -> Obstacle | None:
        """Why the move is illegal, or None if it is legal."""
        if self.status is not Status.PLAYING:
            return Obstacle.RUN_OVER
        if self.offer:
            return None if move.choice in self.offer else Obstacle.BANNER_FIRST
        if move.choice == SKIP.choice:
            return self._skip_obstacle()
        if (card := self.card(move.choice)) is None:
            return Obstacle.NOT_ON_TABLE
        return Obstacle.NOT_READY if isinstance(card, Band) and move.sent - {*self.ready} else None

    def meeting(self, band: Band, sent: Collection[str]) -> Meeting:
        units = self.road.units
        return meet(self.rules, units, self.companies, band, sent, after_win=self.after_win)

    def battle(self, band: Band, sent: Collection[str]) -> Battle:
        """Its dice depend on the run, the card and who was sent, and on nothing else."""
        dice = Dice(self.road.seed, self.act_number, band.code, *sorted(sent))
        return battle_of(self.road.units, self.meeting(band, sent), dice)

    def outcome(self, band: Band, sent: Collection[str]) -> Outcome:
        if not sent:
            return Outcome(0, 0, band.value, (0,) * len(self.companies))
        return outcome_of(self.road.units, self.battle(band, sent), band.value)

    def play(self, move: Move, outcome: Outcome | None = None) -> "March":
        """A fight that has been fought before can be given its `outcome`."""
        if obstacle := self.obstacle(move):
            raise IllegalMoveError(obstacle)
        if self.offer:
            return replace(self, banners=(*self.banners, move.choice), offer=())
        if (card := self.card(move.choice)) is None:
            table, deck = deal((), self.deck + self.table)
            skipped = replace(self, table=table, deck=deck, just_skipped=True)
            return skipped._joined_by(self.rules.recruits_for_skip)
        after = replace(
            self.effect(card, move.sent, outcome),
            table=tuple(each for each in self.table if each is not card),
            taken=self.taken + 1,
            sated=isinstance(card, Heart),
        )
        return after._next_turn() if after.health > 0 and not after.left_to_take else after

    def effect(
        self, card: Card, sent: Collection[str] = (), outcome: Outcome | None = None
    ) -> "March":
        """Health and companies as the card leaves them, before the turn goes on."""
        rules = self.rules
        if isinstance(card, Band):
            return self._after_fight(card, sent, outcome or self.outcome(card, sent))
        if isinstance(card, Recruits):
            return self._joined_by(card.value + rules.extra_recruits, [card.company])
        fought = (0,) * len(self.fought) if rules.hearts_refresh else self.fought
        return replace(self, fought=fought)._healed(
            card.value + rules.extra_healing, wasted=self.sated
        )

    def _skip_obstacle(self) -> Obstacle | None:
        obstacles = {
            Obstacle.AT_THE_GATE: self.at_gate,
            Obstacle.DECK_EMPTY: not self.deck,
            Obstacle.TURN_BEGUN: self.taken,
            Obstacle.JUST_SKIPPED: self.just_skipped,
        }
        return next((obstacle for obstacle, holds in obstacles.items() if holds), None)

    def _after_fight(self, band: Band, sent: Collection[str], outcome: Outcome) -> "March":
        rules, won = self.rules, outcome.won
        went = [place for place, unit in enumerate(self.road.units) if unit.key in sent]
        tired = [] if rules.lone_losers_stay_fresh and not won and len(went) == 1 else went
        survivors = tuple(a - b for a, b in zip(self.companies, outcome.dead, strict=True))
        after = replace(
            self,
            health=self.health - cost_of(rules, outcome.harm, sent),
            companies=self.companies if rules.dead_return else survivors,
            fought=tuple(count + (place in tired) for place, count in enumerate(self.fought)),
            after_win=won,
            beaten=self.beaten + band.value * won,
        )
        if not won:
            return after._joined_by(rules.recruits_for_defeat, went)
        if rules.health_for_field_win and self.meeting(band, sent).ground is Ground.FIELD:
            after = after._healed(rules.health_for_field_win)
        return after._joined_by(rules.recruits_for_lone_win * (len(went) == 1), went)

    def _healed(self, amount: int, *, wasted: bool = False) -> "March":
        gain = 0 if wasted else min(amount, MAX_HEALTH - self.health)
        price = self.rules.healing_per_recruit
        return replace(self, health=self.health + gain)._joined_by(
            price and (amount - gain) // price
        )

    def _joined_by(self, recruits: int, among: Collection[int] | None = None) -> "March":
        """Each joins whichever of those companies is the smallest, while it has room."""
        counts = list(self.companies)
        places = range(len(counts)) if among is None else among
        if not (recruits and places):
            return self
        for _ in range(recruits):
            smallest = min(places, key=counts.__getitem__)
            counts[smallest] = min(counts[smallest] + 1, self.rules.most_in_company)
        return replace(self, companies=tuple(counts))

    def _next_turn(self) -> "March":
        rested = [place for place, count in enumerate(self.fought) if not count]
        table, deck = deal(self.table, self.deck)
        after = replace(
            self._joined_by(self.rules.recruits_for_rest, rested),
            fought=(0,) * len(self.fought),
            turns=self.turns + 1,
            table=table,
            deck=deck,
            taken=0,
            just_skipped=False,
            after_win=False,
        )
        if after.at_gate:
            return replace(after, table=self.act.gate)
        return after._begin_act() if self.at_gate and after.turns_left else after

    def _begin_act(self) -> "March":
        table, deck = deal((), self.act.deck)
        return replace(self, table=table, deck=deck, offer=self.act.banners)
