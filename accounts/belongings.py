"""How a game joins in signing in, the download, deleting an account and clearing.

A game subclasses `Belongings` once, in its own `belongings.py`, which is found at start-up.
"""

from typing import Any

from accounts.models import Guest
from armies.models import Commander


class Belongings:
    def describe(self, guest: Guest) -> list[str]:
        """What the guest has, as phrases such as "3 card games"."""
        return []

    def claim(self, guest: Guest, commander: Commander) -> None:
        """Hands the guest's things to the commander, who is locked."""

    def export(self, commander: Commander) -> dict[str, Any]:
        """Keys of the download. A list that can grow long is an iterator, and is streamed."""
        return {}

    def forget(self, commander: Commander) -> None:
        """Called before an account is deleted, for what the foreign keys don't settle."""

    def clear(self) -> None:
        """Called every hour, once the guests who have left are deleted."""


def of_every_game() -> list[Belongings]:
    """Always in one order, in which they therefore take their locks."""
    return [game() for game in sorted(Belongings.__subclasses__(), key=lambda it: it.__module__)]
