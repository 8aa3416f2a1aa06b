from typing import Any

from django.http import HttpRequest

from armies.toolkit.text import fold

_LONGEST_KEPT = 100


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed sign-ins count against one account however its name is spelled."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return fold(name[:_LONGEST_KEPT])[:_LONGEST_KEPT]
