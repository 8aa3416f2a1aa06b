from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from armies.display import comparison
from armies.display.armies import show_armies
from armies.display.grounds import show_grounds
from armies.display.unit_types import describe_changes
from armies.forms.armies import MeleeOrderForm, RenameForm, StationForm
from armies.forms.comparison import CompareForm
from armies.models import GameSettings, UnitType
from armies.queries import stat_changes
from armies.services import armies
from armies.views.access import SignedInRequest
from armies.views.own import go_on, own_armies, pick
from heroes_lib.forms import errors_as_messages
from rules.war.shields import shield_of


@login_required
def board(request: SignedInRequest) -> HttpResponse:
    game_settings = GameSettings.load()
    context = {
        "armies": list(own_armies(request.user, game_settings).values()),
        "changes": describe_changes(stat_changes()),
        "purse": request.user.purse(game_settings.income),
        "shield": shield_of(request.user, timezone.now()),
    }
    return render(request, "armies/board.html", context)


@login_required
def detail(request: SignedInRequest, army_id: int) -> HttpResponse:
    return _army_page(request, army_id)


@require_POST
@login_required
def rename(request: SignedInRequest, army_id: int) -> HttpResponse:
    form = RenameForm(request.POST)
    if not form.is_valid():
        return _army_page(request, army_id, form)
    armies.rename(request.user, army_id, form.cleaned_data["name"])
    return redirect("armies:detail", army_id)


@require_POST
@login_required
def melee_order(request: SignedInRequest, army_id: int) -> HttpResponse:
    army, form = request.user.armies.get(pk=army_id), MeleeOrderForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            armies.set_melee_order(request.user, army.pk, form.cleaned_data["order"])
    errors_as_messages(request, form)
    return go_on(request, army.pk, otherwise=army.get_absolute_url())


@require_POST
@login_required
def station(request: SignedInRequest, army_id: int) -> HttpResponse:
    army, form = request.user.armies.get(pk=army_id), StationForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            armies.station(request.user, army.pk, form.cleaned_data["ground"])
    errors_as_messages(request, form)
    return redirect(army)


@login_required
def compare(request: SignedInRequest) -> HttpResponse:
    form = CompareForm(request.user, request.GET)
    pair = show_armies(form.pair(), UnitType.objects.by_key())
    measures = comparison.compare(pair[0].totals, pair[1].totals) if pair else []
    return render(
        request, "armies/compare.html", {"form": form, "pair": pair, "measures": measures}
    )


def _army_page(
    request: SignedInRequest, army_id: int, form: RenameForm | None = None
) -> HttpResponse:
    game_settings = GameSettings.load()
    own = own_armies(request.user, game_settings)
    context = {
        "shown": pick(own, army_id),
        "other": next((each for pk, each in own.items() if pk != army_id), None),
        "grounds": show_grounds(game_settings.stationing),
        "form": form,
    }
    return render(request, "armies/detail.html", context)
