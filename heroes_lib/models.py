from django.db import models
from django.utils import timezone


class RateWindowQuerySet(models.QuerySet["RateWindow"]):
    def expired(self) -> "RateWindowQuerySet":
        return self.filter(ends_at__lte=timezone.now())


class RateWindow(models.Model):
    """How often one client has done one costly thing lately."""

    key = models.CharField(max_length=80, primary_key=True)
    ends_at = models.DateTimeField()
    requests = models.PositiveIntegerField(default=0)

    objects = RateWindowQuerySet.as_manager()

    def __str__(self) -> str:
        return self.key
