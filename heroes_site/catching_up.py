"""Nothing runs on a timer: income, the wounded and tournaments catch up when a page is opened.

So nothing is missed while the site is down. On a full disk the page opens without it.
"""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from armies.models import GameSettings
from armies.services.catching_up import catch_up
from armies.services.gold import collect_income
from armies.views.access import commander_of
from fronts.services.tournament import settle_when_due
from heroes_lib.database import if_writable

_SHOWING_TOURNAMENTS = {"home", "fronts:wars", "fronts:tournament", "fronts:season"}
#: Other pages add the income due to the gold that they show. These list it, so it is entered.
_SHOWING_THE_LEDGER = {"armies:ledger", "accounts:download"}


class CatchingUpMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """Not before a POST: warriors who returned just then would make its form stale."""
        if request.method != "GET" or not request.resolver_match:
            return
        page, commander = request.resolver_match.view_name, commander_of(request)
        is_changed = page in _SHOWING_TOURNAMENTS and settle_when_due()
        if commander:
            if page in _SHOWING_THE_LEDGER:
                is_changed = True
                with if_writable():
                    collect_income(commander.pk, GameSettings.load())
            if is_changed:
                commander.refresh_from_db()
            catch_up(visitor=commander)
