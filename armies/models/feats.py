from django.db import models

from armies.models.commander import Commander
from heroes_lib.tokens import TOKEN_LENGTH


class EarnedFeat(models.Model):
    """It stands here, below both games, so that either can award one and a profile shows all."""

    commander = models.ForeignKey(Commander, models.CASCADE, related_name="feats", db_index=False)
    #: A value of `rules.feats.Feat`.
    feat = models.CharField(max_length=20)
    earned_at = models.DateTimeField()
    #: The token of the game or battle that earned it; empty for a puzzle.
    source = models.CharField(max_length=TOKEN_LENGTH, blank=True)

    class Meta:
        ordering = ["earned_at", "id"]
        constraints = [
            models.UniqueConstraint(name="armies_feat_once", fields=["commander", "feat"])
        ]

    def __str__(self) -> str:
        return self.feat
