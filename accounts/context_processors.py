from collections.abc import Callable

from django.http import HttpRequest

from accounts.models import SiteSettings


def site_settings(request: HttpRequest) -> dict[str, Callable[[], SiteSettings]]:
    """A template calls it where it is used, so a part of a page costs no query."""
    return {"site_settings": SiteSettings.load}
