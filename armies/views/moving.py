"""Warriors go from an army to a new one, to another, or home."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from armies.forms.armies import MergeForm
from armies.forms.counts import LeavingForm, MoveForm, SplitForm
from armies.models import GameSettings
from armies.services import armies, moving
from armies.views.access import SignedInRequest, refuse_foreign_armies
from armies.views.own import go_on, own_armies, pick


@login_required
def split(request: SignedInRequest, army_id: int) -> HttpResponse:
    own = own_armies(request.user, GameSettings.load())
    form = SplitForm(request, pick(own, army_id))
    if form.is_draft:
        return redirect(f"{request.path}?{form.query}")
    if form.is_valid():
        with form.showing_refusals():
            name = form.cleaned_data["name"]
            army = armies.split(request.user, army_id, form.read_stamp(), form.counts, name)
            return go_on(request, army.pk)
    context = {"form": form, "first": own[army_id], "own": own.values()}
    return render(request, "armies/move.html", context)


@login_required
def move(request: SignedInRequest, army_id: int, other_id: int) -> HttpResponse:
    own = own_armies(request.user, GameSettings.load())
    first, second = pick(own, army_id), pick(own, other_id)
    if first is second:
        return redirect("armies:split", army_id)
    form = MoveForm(request, first, second)
    if form.is_draft:
        return redirect(f"{request.path}?{form.query}")
    if form.is_valid():
        with form.showing_refusals():
            versions = {army_id: form.read_stamp(), other_id: form.read_stamp("other_stamp")}
            army = moving.move(request.user, army_id, other_id, versions, form.counts)
            return go_on(request, army.pk)
    context = {"form": form, "first": first, "second": second, "own": own.values()}
    return render(request, "armies/move.html", context)


@login_required
def merge(request: SignedInRequest) -> HttpResponse:
    """Several armies at once."""
    named = request.POST.getlist("into") + request.POST.getlist("armies")
    refuse_foreign_armies(request.user, named)
    own = own_armies(request.user, GameSettings.load())
    form = MergeForm(own, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            data = form.cleaned_data
            army = armies.merge(request.user, data["into"], data["armies"])
            return go_on(request, army.pk)
    asked = (request.POST or request.GET).get("into")
    into = next((each for pk, each in own.items() if str(pk) == asked), None)
    context = {"form": form, "own": own.values(), "into": into or next(iter(own.values()), None)}
    return render(request, "armies/merge.html", context)


@login_required
def dismiss(request: SignedInRequest, army_id: int) -> HttpResponse:
    shown = pick(own_armies(request.user, GameSettings.load()), army_id)
    form = LeavingForm(request, shown)
    if form.is_draft:
        return redirect(f"{request.path}?{form.query}")
    if form.is_valid():
        with form.showing_refusals():
            armies.dismiss(request.user, army_id, form.read_stamp(), form.counts)
            return go_on(request, army_id)
    return render(request, "armies/dismiss.html", {"form": form, "first": shown})
