from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies import comparing, gold, recruiting, services
from armies.count_forms import LeavingForm, RaiseArmyForm, RecruitForm, SplitForm
from armies.forms import MergeForm, RenameForm
from armies.lookups import SignedInRequest, own_armies, owned_army, refuse_foreign_armies
from armies.melee_order import save_melee_order
from armies.models import GameSettings, UnitType
from armies.muster import Muster, muster, muster_all
from heroes_lib.paging import paginate
from heroes_lib.refusals import RefusedError
from rules import war


@login_required
def army_list(request: SignedInRequest) -> HttpResponse:
    context = {
        "musters": muster_all(own_armies(request.user), UnitType.objects.by_key()),
        "purse": gold.purse(request.user, GameSettings.load(), timezone.now()),
    }
    return render(request, "armies/list.html", context)


@login_required
def detail(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = owned_army(request.user, army_id)
    context = {"army": army, "muster": muster(army, UnitType.objects.by_key())}
    return render(request, "armies/detail.html", context)


@login_required
def rename(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = owned_army(request.user, army_id)
    form = RenameForm(request.POST or None, initial={"name": army.name})
    if form.is_valid():
        services.rename(request.user, army.pk, form.cleaned_data["name"])
        return redirect(army)
    return render(request, "armies/rename.html", {"army": army, "form": form})


@require_POST
@login_required
def melee_order(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = owned_army(request.user, army_id)
    save_melee_order(request, army.pk)
    return redirect(f"{army.get_absolute_url()}#melee-order")


@login_required
def split(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = owned_army(request.user, army_id)
    form = SplitForm(muster(army, UnitType.objects.by_key()), request.POST)
    if form.is_confirmed:
        with form.showing_refusals():
            name = form.cleaned_data["name"]
            new = services.split(request.user, army.pk, form.stamp, form.counts, name)
            messages.success(request, _("The army is split. Here are its two parts."))
            return redirect(reverse("armies:compare", query={"left": army.pk, "right": new.pk}))
    context = {"army": army, "form": form, "stamp": army.version}
    return render(request, "armies/split.html", context)


@login_required
def dismiss(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = owned_army(request.user, army_id)
    form = LeavingForm(muster(army, UnitType.objects.by_key()), request.POST)
    if form.is_confirmed:
        with form.showing_refusals():
            remains = services.dismiss(request.user, army.pk, form.stamp, form.counts)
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
            army = services.merge(
                request.user, form.cleaned_data["into"], form.cleaned_data["armies"]
            )
            messages.success(request, _("The armies are merged."))
            return redirect(army)
    return render(request, "armies/merge.html", {"form": form})


@login_required
def compare(request: SignedInRequest) -> HttpResponse:
    form = comparing.CompareForm(request.user, request.GET)
    pair = muster_all(form.pair(), UnitType.objects.by_key())
    measures = comparing.compare(pair[0].totals, pair[1].totals) if pair else []
    return render(
        request, "armies/compare.html", {"form": form, "pair": pair, "measures": measures}
    )


@login_required
def recruit(request: SignedInRequest, army_id: int | None = None) -> HttpResponse:
    army = None if army_id is None else owned_army(request.user, army_id)
    unit_types = UnitType.objects.by_key()
    purse = gold.purse(request.user, GameSettings.load(), timezone.now())
    form = (
        RecruitForm(muster(army, unit_types), purse.gold, request.POST)
        if army
        else RaiseArmyForm(Muster(None, war.Army.of({}), unit_types), purse.gold, request.POST)
    )
    stamp = recruiting.last_purchase(request.user)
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


@login_required
def ledger(request: SignedInRequest) -> HttpResponse:
    game_settings = GameSettings.load()
    purse = gold.purse(request.user, game_settings, timezone.now())
    if purse.gold != request.user.gold:
        # So that the rows add up to the gold shown above them.
        gold.collect_income(request.user.pk, game_settings)
    page = paginate(request, request.user.ledger.all())
    return render(request, "armies/ledger.html", {"purse": purse, "page": page})
