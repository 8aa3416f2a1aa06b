"""The coach: it knows only what an attentive player knows, and says what it would play and why."""

from rules.cards.coach.advice import Advice, advise, autoplay, chance_before_deal
from rules.cards.coach.reasons import Reason
from rules.cards.coach.view import View

__all__ = ["Advice", "Reason", "View", "advise", "autoplay", "chance_before_deal"]
