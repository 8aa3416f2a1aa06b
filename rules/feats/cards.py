"""The feats of the card table."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from rules.cards import BATTLE, DONSOL, SCOUNDREL, SKIP, Event, Role, Status
from rules.cards.history import History, Step
from rules.feats import Feat

LONG_BLADE_VICTIMS = 8
STAIRCASE_STEPS = 5
MOST_SKIPS = 3
STEADY_HEALTH = 6
#: The grade of puzzle that each takes.
PUZZLE_FEATS = {Feat.KEEN_EYE: 3, Feat.CLEAR_SIGHT: 5}


def of_game(history: History, *, blind: bool, hinted: bool) -> set[Feat]:
    """Only a win counts, on a deal that the player had not seen, without the coach."""
    game, steps, rules = history.game, history.steps, history.game.rules
    if game.status is not Status.WON or game.score is None or hinted or not blind:
        return set()
    least_health = min(step.after.health for step in steps)
    hearts = {card: value for card, value in rules.values.items() if card.role is Role.HEALTH}
    events = {step.effect.event for step in steps}
    victims = _victims_by_weapon(steps)
    earned = {
        Feat.SURVIVOR: rules == BATTLE,
        Feat.SCOUNDREL: rules == SCOUNDREL,
        Feat.DONSOL: rules == DONSOL,
        Feat.LAST_BREATH: least_health == 1,
        Feat.LONG_BLADE: any(len(values) >= LONG_BLADE_VICTIMS for values in victims),
        Feat.STAIRCASE: any(_longest_stair(values) >= STAIRCASE_STEPS for values in victims),
        Feat.UNBROKEN: rules.weapons_break and Event.WEAPON_BROKE not in events,
        Feat.NOT_A_DROP: all(
            step.effect.health_change == hearts[step.move.card]
            for step in steps
            if step.move.card in hearts
        ),
        Feat.NO_RETREAT: history.moves.count(SKIP) <= MOST_SKIPS,
        Feat.STEADY_HEART: least_health >= STEADY_HEALTH,
        Feat.WHOLE_AGAIN: game.health == rules.max_health,
        Feat.PERFECT_GAME: game.score.bonus == max(hearts.values()),
    }
    return {feat for feat, is_earned in earned.items() if is_earned}


def of_puzzle(grade: int) -> set[Feat]:
    """For one solved at the first try."""
    return {feat for feat, least in PUZZLE_FEATS.items() if grade >= least}


def _victims_by_weapon(steps: Sequence[Step]) -> list[list[int]]:
    blows = [
        (weapon.card, step.before.rules.values[step.move.card])
        for step in steps
        if step.effect.event is Event.STRUCK and (weapon := step.effect.weapon) and step.move.card
    ]
    return [[value for _, value in own] for _, own in groupby(blows, key=lambda blow: blow[0])]


def _longest_stair(values: Sequence[int]) -> int:
    """The most monsters in a row that are each one less than the last."""
    falls = groupby(earlier - later for earlier, later in pairwise(values))
    return 1 + max((len(list(run)) for fall, run in falls if fall == 1), default=0)
