from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from armies.forms.counts import RaiseArmyForm, RecruitForm
from armies.models import GameSettings, UnitType
from armies.queries import last_purchase
from armies.services import recruiting
from armies.views.access import SignedInRequest
from armies.views.own import go_on
from heroes_lib.refusals import RefusedError


@login_required
def recruit(request: SignedInRequest, army_id: int | None = None) -> HttpResponse:
    """Into an army, or with none named, into a new one."""
    army = None if army_id is None else request.user.armies.get(pk=army_id)
    gold = request.user.purse(GameSettings.load().income).gold
    form_class = RecruitForm if army else RaiseArmyForm
    form = form_class(request, UnitType.objects.by_key(), gold, army.size if army else 0)
    if form.is_draft:
        return redirect(f"{request.path}?{form.query}")
    if form.is_valid():
        with form.showing_refusals():
            name = form.cleaned_data.get("name", "")
            joined = recruiting.recruit(request.user, army_id, form.read_stamp(), form.counts, name)
            return go_on(request, joined.pk)
    context = {"army": army, "form": form, "stamp": last_purchase(request.user)}
    return render(request, "armies/recruit.html", context)


@require_POST
@login_required
def call_militia(request: SignedInRequest) -> HttpResponse:
    try:
        return go_on(request, recruiting.call_militia(request.user).pk)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("armies:list")
