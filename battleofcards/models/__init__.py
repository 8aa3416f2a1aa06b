from battleofcards.models.card_game import RULE_SET_NAMES, CardGame, CardGameQuerySet
from battleofcards.models.daily_deal import DailyDeal
from battleofcards.models.live_game import LiveGame, replay

__all__ = ["RULE_SET_NAMES", "CardGame", "CardGameQuerySet", "DailyDeal", "LiveGame", "replay"]
