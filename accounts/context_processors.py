from typing import Any

from django.http import HttpRequest
from django.utils.http import urlencode

from accounts.models import SiteSettings


def site(request: HttpRequest) -> dict[str, Any]:
    """A template calls `site_settings` where it is used, so a part of a page costs no query."""
    return {"site_settings": SiteSettings.load, "way_back": _way_back(request)}


def _way_back(request: HttpRequest) -> str:
    """The query for a link to signing in or up, which then returns to this page."""
    is_account_page = request.resolver_match and request.resolver_match.namespace == "accounts"
    page = request.GET.get("next") if is_account_page else request.get_full_path()
    return f"?{urlencode({'next': page})}" if page and page != "/" else ""
