from accounts.models.site import Invitation, SiteSettings

__all__ = ["Invitation", "SiteSettings"]
