"""The review of a game: the coach judges its moves, and the solver adds hindsight."""

from rules.cards.review.judgement import BadLuck, Mistake
from rules.cards.review.report import Review, review

__all__ = ["BadLuck", "Mistake", "Review", "review"]
