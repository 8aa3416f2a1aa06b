from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.views.access import admit, player_of
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import throttle
from march.display.words import BANNERS, GROUNDS
from march.forms import LevelForm
from march.models import Run
from march.queries import open_level, own_bests, waiting_for
from march.services import starting
from march.views.access import shared_run, while_switched_on
from rules.march import LEVELS


@while_switched_on
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return start_page(request)
    form = LevelForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("There is no such level."))
        return redirect("march:new")
    return _set_out(request, lambda player: starting.start_own(player, form.cleaned_data["level"]))


@require_POST
@while_switched_on
def daily(request: HttpRequest) -> HttpResponse:
    return _set_out(request, starting.start_daily)


@require_POST
@while_switched_on
def again(request: HttpRequest, token: str) -> HttpResponse:
    challenger = shared_run(token)
    return _set_out(request, lambda player: starting.start_challenge(player, challenger))


@require_safe
@while_switched_on
def rules(request: HttpRequest) -> HttpResponse:
    context = {"banners": BANNERS.values(), "grounds": GROUNDS.values()}
    return render(request, "march/rules.html", context)


def start_page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    bests, playing = own_bests(player), list(waiting_for(player).playing())
    context = {
        "open_level": open_level(player),
        "levels": [(level, bests.get(level)) for level in LEVELS],
        "playing": playing,
        "is_busy": any(run.origin == Run.Origin.OWN for run in playing),
    }
    return render(request, "march/new.html", context)


def _set_out(request: HttpRequest, start: Callable[[Player], Run]) -> HttpResponse:
    throttle(request, "deal")
    if not request.user.is_authenticated:
        throttle(request, "guest_deal")
    try:
        run = start(admit(request))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("march:new")
    if run.steps and run.origin == Run.Origin.OWN:
        messages.info(request, _("This run is still under way. Finish it, or give it up below."))
    return redirect("march:table")
