"""Players with and without an account, and the rows that either can own."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

from django.db import models
from django.utils import timezone

from armies.models import Commander
from heroes_lib.tokens import TOKEN_LENGTH, new_token

M = TypeVar("M", bound=models.Model)

#: Where a session names its guest. Unlike the session's own key, that survives signing in and out.
GUEST_KEY = "guest"


class Guest(models.Model):
    """A browser that has played without an account. It goes when no session names it any more."""

    key = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    came_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.came_at:%Y-%m-%d}"


@dataclass(frozen=True)
class Player:
    """A commander or a guest. It is neither, and false, for a visitor who has stored nothing."""

    commander: Commander | None = None
    guest_id: str = ""

    def __bool__(self) -> bool:
        return bool(self.commander or self.guest_id)

    def fields(self, commander: str = "commander", guest: str = "guest") -> dict[str, Any]:
        """What makes a row theirs, for a model whose two foreign keys have these names."""
        return {commander: self.commander} if self.commander else {f"{guest}_id": self.guest_id}

    def lock(self) -> None:
        """Until the transaction ends their other requests wait, and they can't be deleted."""
        if self.commander:
            Commander.objects.lock_one(self.commander)
        else:
            list(Guest.objects.select_for_update(no_key=True).filter(pk=self.guest_id))


class OwnedQuerySet(models.QuerySet[M]):
    def of(self, player: Player) -> Self:
        return self.filter(**player.fields()) if player else self.none()


class Owned(models.Model):
    """A commander's or a guest's, and deleted with them."""

    commander = models.ForeignKey(Commander, models.CASCADE, null=True, related_name="+")
    guest = models.ForeignKey(Guest, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True

    def belongs_to(self, player: Player) -> bool:
        if player.commander:
            return self.commander_id == player.commander.pk
        return self.guest_id == player.guest_id
