from accounts.models.guests import GUEST_KEY, Guest, Owned, OwnedQuerySet, Player
from accounts.models.site import Invitation, SiteSettings

__all__ = ["GUEST_KEY", "Guest", "Invitation", "Owned", "OwnedQuerySet", "Player", "SiteSettings"]
