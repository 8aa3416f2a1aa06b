from battleofcards.models.answer import Answer
from battleofcards.models.card_game import RULE_SET_NAMES, CardGame, CardGameQuerySet
from battleofcards.models.daily_deal import DailyDeal
from battleofcards.models.live_game import LiveGame, Stamp, replay
from battleofcards.models.puzzles import Puzzle, PuzzleProgress

__all__ = [
    "RULE_SET_NAMES",
    "Answer",
    "CardGame",
    "CardGameQuerySet",
    "DailyDeal",
    "LiveGame",
    "Puzzle",
    "PuzzleProgress",
    "Stamp",
    "replay",
]
