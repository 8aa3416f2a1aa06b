from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from armies.models import Commander
from armies.views.access import commander_of
from heroes_lib.database import if_writable


class NewNameMiddleware(MiddlewareMixin):
    """Tells a player, on their next page, that a moderator has renamed them."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        is_page = request.method == "GET" and "HX-Request" not in request.headers
        if is_page and (commander := commander_of(request)) and commander.is_renamed_untold:
            text = _("A moderator has changed your name to %(name)s.")
            messages.info(request, text % {"name": commander.name})
            with if_writable():
                Commander.objects.filter(pk=commander.pk).update(is_renamed_untold=False)
