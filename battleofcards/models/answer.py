from django.db import models

from battleofcards.models.card_game import CardGame


class Answer(models.Model):
    """A game set beside a challenge on the same deck. One daily game may answer many friends."""

    challenge = models.ForeignKey(CardGame, models.CASCADE, related_name="answers", db_index=False)
    game = models.ForeignKey(CardGame, models.CASCADE, related_name="answered")
    #: By the challenge's author.
    is_seen = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="battleofcards_one_answer", fields=["challenge", "game"])
        ]

    def __str__(self) -> str:
        return f"{self.game_id} → {self.challenge_id}"
