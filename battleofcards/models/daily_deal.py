from django.db import models


class DailyDeal(models.Model):
    """Shuffled when it is first asked for, so that nobody can work it out beforehand."""

    day = models.DateField(primary_key=True)
    deck = models.TextField()

    def __str__(self) -> str:
        return self.day.isoformat()
