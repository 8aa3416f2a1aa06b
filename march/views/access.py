from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.views.access import player_of
from armies.models import GameSettings
from march.models import Run

View = Callable[..., HttpResponse]


def while_switched_on(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if GameSettings.load().march_enabled:
            return view(request, **arguments)
        if HtmxDetails(request):
            return HttpResponseClientRefresh()
        return render(request, "march/off.html")

    return guarded


def own_run(request: HttpRequest, token: str) -> Run:
    return get_object_or_404(Run.objects.of(player_of(request)), token=token)


def shared_run(token: str) -> Run:
    """A finished run's address is a challenge to whoever has it. A round's stays private."""
    run = get_object_or_404(Run.objects.finished().of_unbanned(), token=token)
    if run.origin == Run.Origin.ROUND:
        raise Http404
    return run
