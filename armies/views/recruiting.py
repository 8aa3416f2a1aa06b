from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.display.armies import ShownArmy, show_army
from armies.forms.counts import RaiseArmyForm, RecruitForm
from armies.models import GameSettings, UnitType
from armies.queries import last_purchase
from armies.services import recruiting
from armies.views.access import SignedInRequest
from heroes_lib.refusals import RefusedError
from rules import war


@login_required
def recruit(request: SignedInRequest, army_id: int | None = None) -> HttpResponse:
    army = None if army_id is None else request.user.armies.get(pk=army_id)
    unit_types = UnitType.objects.by_key()
    purse = request.user.purse(GameSettings.load().income)
    form = (
        RecruitForm(show_army(army, unit_types), purse.gold, request.POST)
        if army
        else RaiseArmyForm(ShownArmy(None, war.Army.of({}), unit_types), purse.gold, request.POST)
    )
    stamp = last_purchase(request.user)
    if form.is_confirmed:
        with form.showing_refusals():
            name = form.cleaned_data.get("name", "")
            army = recruiting.recruit(request.user, army_id, form.stamp, form.counts, name)
            messages.success(request, _("The recruits have joined."))
            return redirect(army)
    context = {"army": army, "form": form, "purse": purse, "stamp": stamp}
    return render(request, "armies/recruit.html", context)


@require_POST
@login_required
def call_militia(request: SignedInRequest) -> HttpResponse:
    try:
        return redirect(recruiting.call_militia(request.user))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("armies:list")
