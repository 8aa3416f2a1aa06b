"""The fitted judgement of positions, with the model of the rules that goes with it."""

from functools import cache, lru_cache

from rules.cards.coach.features import Features
from rules.cards.coach.network import Network
from rules.cards.coach.view import View
from rules.cards.coach.weights import LAYERS
from rules.cards.rulesets import RuleSet
from rules.cards.search.model import UNSEEN, Model, Position


class Judge:
    def __init__(self, rules: RuleSet) -> None:
        # With no idle skips, at least every second move takes a card, so the coach's games end.
        self.model = Model(rules, idle_skips=False)
        self.features = Features(self.model)
        self._network = Network(LAYERS[rules.key])
        #: The later moves of a turn weigh the same endings as its first.
        self.log_odds = lru_cache(maxsize=256)(self._log_odds)

    def read(self, view: View) -> tuple[Position, bytes]:
        """The position, with UNSEEN where a card's face is unknown, and those cards, sorted."""
        unseen = bytes(sorted(self.model.encode(view.unseen)))
        top = unseen if view.knows_every_card else bytes([UNSEEN]) * len(unseen)
        return self.model.position(view, top + self.model.encode(view.skipped)), unseen

    def _log_odds(self, ending: Position, unseen: bytes) -> float:
        """The odds of winning from the end of a turn, before the deal is seen."""
        return self._network.log_odds(self.features.of(ending, unseen))


@cache
def judge_for(rules: RuleSet) -> Judge:
    return Judge(rules)
