from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from armies.display import comparison
from armies.display.armies import show_armies, show_army
from armies.display.grounds import show_station
from armies.display.infirmary import show_infirmary
from armies.forms.armies import MeleeOrderForm, MergeForm, RenameForm
from armies.forms.comparison import CompareForm
from armies.forms.counts import LeavingForm, SplitForm
from armies.models import GameSettings, UnitType
from armies.services import armies
from armies.views.access import SignedInRequest, refuse_foreign_armies
from heroes_lib.forms import errors_as_messages


@login_required
def army_list(request: SignedInRequest) -> HttpResponse:
    unit_types = UnitType.objects.by_key()
    context = {
        "armies": show_armies(request.user.armies.all(), unit_types),
        "infirmary": show_infirmary(request.user, unit_types),
        "purse": request.user.purse(GameSettings.load().income),
    }
    return render(request, "armies/list.html", context)


@login_required
def detail(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = request.user.armies.get(pk=army_id)
    context = {
        "army": army,
        "shown": show_army(army, UnitType.objects.by_key()),
        "station": show_station(army, GameSettings.load().stationing),
    }
    return render(request, "armies/detail.html", context)


@login_required
def rename(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = request.user.armies.get(pk=army_id)
    form = RenameForm(request.POST or None, initial={"name": army.name})
    if form.is_valid():
        armies.rename(request.user, army.pk, form.cleaned_data["name"])
        return redirect(army)
    return render(request, "armies/rename.html", {"army": army, "form": form})


@require_POST
@login_required
def melee_order(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = request.user.armies.get(pk=army_id)
    form = MeleeOrderForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            armies.set_melee_order(request.user, army.pk, form.cleaned_data["order"])
    if HtmxDetails(request) and not form.errors:
        # The page shows this order already, and perhaps a later one.
        return HttpResponse(status=204)
    errors_as_messages(request, form, "melee-order")
    return redirect(f"{army.get_absolute_url()}#melee-order")


@login_required
def split(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = request.user.armies.get(pk=army_id)
    form = SplitForm(show_army(army, UnitType.objects.by_key()), request.POST)
    if form.is_confirmed:
        with form.showing_refusals():
            name = form.cleaned_data["name"]
            new = armies.split(request.user, army.pk, form.stamp, form.counts, name)
            messages.success(request, _("The army is split. Here are its two parts."))
            return redirect(reverse("armies:compare", query={"left": army.pk, "right": new.pk}))
    context = {"army": army, "form": form, "stamp": army.version}
    return render(request, "armies/split.html", context)


@login_required
def dismiss(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = request.user.armies.get(pk=army_id)
    form = LeavingForm(show_army(army, UnitType.objects.by_key()), request.POST)
    if form.is_confirmed:
        with form.showing_refusals():
            remains = armies.dismiss(request.user, army.pk, form.stamp, form.counts)
            said = _("The warriors have gone home.") if remains else _("The army is disbanded.")
            messages.success(request, said)
            return redirect(army if remains else "armies:list")
    context = {"army": army, "form": form, "stamp": army.version}
    return render(request, "armies/dismiss.html", context)


@login_required
def merge(request: SignedInRequest) -> HttpResponse:
    refuse_foreign_armies(
        request.user, request.POST.getlist("into") + request.POST.getlist("armies")
    )
    form = MergeForm(request.user, request.POST or None, initial={"into": request.GET.get("into")})
    if form.is_valid():
        with form.showing_refusals():
            army = armies.merge(
                request.user, form.cleaned_data["into"], form.cleaned_data["armies"]
            )
            messages.success(request, _("The armies are merged."))
            return redirect(army)
    return render(request, "armies/merge.html", {"form": form})


@login_required
def compare(request: SignedInRequest) -> HttpResponse:
    form = CompareForm(request.user, request.GET)
    pair = show_armies(form.pair(), UnitType.objects.by_key())
    measures = comparison.compare(pair[0].totals, pair[1].totals) if pair else []
    return render(
        request, "armies/compare.html", {"form": form, "pair": pair, "measures": measures}
    )
