"""The games that the coach learns from. They use its own planning and features."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import numpy as np
from numpy.typing import NDArray

from rules.cards import Game, RuleSet
from rules.cards.coach.features import Features
from rules.cards.coach.planning import endgame
from rules.cards.rulesets import TABLE_SIZE
from rules.cards.search.model import UNSEEN, Model, Position
from rules.cards.search.turns import turn_endings

Rows = NDArray[np.uint8]
Floats = NDArray[np.float32]

#: How many games start from part of a deck, as lessons do.
SHORT_DECKS = 0.05


@dataclass
class Turn:
    #: The features of the ending that was played.
    features: bytes
    #: The estimated chance of the best ending, played or not.
    best_chance: float
    explored: bool


@dataclass
class Episode:
    position: Position
    #: The unseen cards, top first. The position has UNSEEN in their places.
    hidden: bytes
    turns: list[Turn] = field(default_factory=list)
    won: bool = False

    def deal(self, ending: Position) -> None:
        """Show the cards that have reached the table, and a lone unseen card with them."""
        (cards, shown, due, after_skip), health, weapon, limit, sated = ending
        count = cards[:shown].count(UNSEEN)
        if len(self.hidden) == count + 1:
            count += 1
        cards = cards.replace(bytes([UNSEEN]) * count, self.hidden[:count], 1)
        self.hidden = self.hidden[count:]
        self.position = (cards, shown, due, after_skip), health, weapon, limit, sated

    def targets(self, trace: float) -> list[float]:
        targets, later = [], float(self.won)
        for turn in reversed(self.turns):
            targets.append(later)
            # What follows a random turn says nothing about the coach's own play.
            trust = 0 if turn.explored else trace
            later = trust * later + (1 - trust) * turn.best_chance
        return targets[::-1]


class SelfPlay:
    """`exploration` is how often a turn is played at random.

    `trace` is the lambda of TD(lambda): at 0 a turn's target is the next turn's estimate, and at 1
    it is the game's outcome.
    """

    def __init__(self, rules: RuleSet, rng: Random, *, exploration: float, trace: float) -> None:
        self.model = Model(rules, idle_skips=False)
        self.features = Features(self.model)
        self._rng = rng
        self._exploration = exploration
        self._trace = trace

    def play(self, games: int, estimate: Callable[[Rows], Floats]) -> tuple[Rows, Floats, float]:
        """The endings played, the chance that each should be given, and the share of games won."""
        episodes = playing = [self._start() for _ in range(games)]
        while playing:
            playing = self._play_turn(playing, estimate)
        rows = _stack([turn.features for episode in episodes for turn in episode.turns])
        targets = [target for episode in episodes for target in episode.targets(self._trace)]
        return rows, np.array(targets, np.float32), sum(each.won for each in episodes) / games

    def _start(self) -> Episode:
        rules = self.model.rules
        deck = rules.shuffled(self._rng)
        if self._rng.random() < SHORT_DECKS:
            deck = deck[: self._rng.randrange(TABLE_SIZE + 2, len(deck))]
        game = Game.start(rules, deck)
        position = self.model.position(game, bytes([UNSEEN]) * len(game.deck))
        return Episode(position, self.model.encode(game.deck))

    def _play_turn(
        self, episodes: list[Episode], estimate: Callable[[Rows], Floats]
    ) -> list[Episode]:
        """One turn of every game, so that NumPy gets one large batch. Returns those that go on."""
        choices = []
        rows: list[bytes] = []
        for episode in episodes:
            if not episode.hidden:
                episode.won = endgame(self.model, episode.position).score > 0
            elif endings := turn_endings(self.model, episode.position):
                unseen = bytes(sorted(episode.hidden))
                choices.append((episode, endings, len(rows)))
                rows += [self.features.of(ending, unseen) for ending, _ in endings]
        chances: list[float] = estimate(_stack(rows)).tolist() if rows else []

        for episode, endings, first in choices:
            own = chances[first : first + len(endings)]
            best = chosen = own.index(max(own))
            if self._rng.random() < self._exploration:
                chosen = self._rng.randrange(len(endings))
            episode.turns.append(Turn(rows[first + chosen], own[best], explored=chosen != best))
            episode.deal(endings[chosen][0])
        return [episode for episode, _, _ in choices]


def _stack(rows: list[bytes]) -> Rows:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
