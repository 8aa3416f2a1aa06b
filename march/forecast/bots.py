"""The three bots. None sees the deck or the dice."""

from collections.abc import Callable, Mapping

from march.forecast.odds import choices, odds_against
from march.forecast.planner import planner
from rules.march import SKIP, Band, Heart, History, March, Move, Road, Status
from rules.march.dice import Dice

Bot = Callable[[March], Move]
LIKELY = 0.8


def random(march: March) -> Move:
    dice = Dice(march.road.seed, "bot", march.turns, march.taken, march.just_skipped, march.offer)
    skip = [] if march.obstacle(SKIP) else [SKIP.choice]
    choice = dice.choice(march.offer or [*(card.code for card in march.table), *skip])
    return Move(choice, frozenset(key for key in march.ready if dice.random() < 0.5))


def greedy(march: March) -> Move:
    """Red cards, then the smallest band, with the fewest warriors that are likely to win."""
    if march.offer:
        return Move(march.offer[0])

    def rank(code: str) -> int:
        card = march.card(code)
        if isinstance(card, Band):
            return card.value
        return 100 if isinstance(card, Heart) and (march.sated or march.health > 17) else 0

    code = min((card.code for card in march.table), key=rank)
    if not isinstance(band := march.card(code), Band):
        return Move(code)
    odds, sendings = odds_against(march, band, rough=True), choices(march.road.units)
    legal = [row for row, sent in enumerate(sendings) if sent <= {*march.ready}]
    if likely := [row for row in legal if odds.wins[row] >= LIKELY]:
        return Move(code, sendings[min(likely, key=lambda row: sum(odds.meetings[row].ours))])
    return Move(code, sendings[min(legal, key=odds.mean_costs.__getitem__)])


BOTS: Mapping[str, Bot] = {"random": random, "greedy": greedy, "planner": planner}


def play_run(bot: Bot, road: Road) -> History:
    history = History.replay(road)
    while history.march.status is Status.PLAYING:
        history = history.play(bot(history.march))
    return history
