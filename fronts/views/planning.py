"""What the pages of wars and of the tournament share: who is playing, and their draft plans."""

from typing import Any
from urllib.parse import urldefrag

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.views import access
from fronts.display.planning import show_planning
from fronts.forms import PlanForm
from fronts.models.wars import WarArmy
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import throttle

#: Without scripts a half-made plan is kept in the session, by the address of its page. A
#: fragment may tell two players' drafts apart.
_DRAFTS_KEY = "wars.drafts"
_MOST_DRAFTS = 4


def admit(request: HttpRequest) -> Player:
    """Counts a request that stores something."""
    throttle(request, "war")
    if not request.user.is_authenticated:
        throttle(request, "guest_war")
    return access.admit(request)


def drafted_form(request: HttpRequest, army: WarArmy, address: str) -> PlanForm:
    return PlanForm(army, initial=request.session.get(_DRAFTS_KEY, {}).get(address, {}))


def keep_draft(request: HttpRequest, army: WarArmy, address: str) -> HttpResponse:
    if not access.player_of(request):
        admit(request)
    drafts = _other_drafts(request, address)[1 - _MOST_DRAFTS :]
    request.session[_DRAFTS_KEY] = dict([*drafts, (address, PlanForm(army, request.POST).draft())])
    return redirect(f"{urldefrag(address).url}#plan")


def drop_draft(request: HttpRequest, address: str) -> None:
    if _DRAFTS_KEY in request.session:
        request.session[_DRAFTS_KEY] = dict(_other_drafts(request, address))


def planning_page(
    request: HttpRequest, template: str, form: PlanForm, address: str, **context: Any
) -> HttpResponse:
    return render(request, template, {**show_planning(form), "address": address, **context})


def refused(request: HttpRequest, refusal: RefusedError, address: str) -> HttpResponse:
    messages.error(request, refusal.message)
    return redirect(address)


def _other_drafts(request: HttpRequest, address: str) -> list[tuple[str, Any]]:
    return [each for each in request.session.get(_DRAFTS_KEY, {}).items() if each[0] != address]
