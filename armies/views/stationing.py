from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armies.forms.stationing import StationForm
from armies.services import armies
from armies.views.access import SignedInRequest
from heroes_lib.forms import errors_as_messages


@require_POST
@login_required
def station(request: SignedInRequest, army_id: int) -> HttpResponse:
    army = request.user.armies.get(pk=army_id)
    form = StationForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            armies.station(request.user, army.pk, form.cleaned_data["ground"])
    errors_as_messages(request, form)
    return redirect(army if form.errors else f"{army.get_absolute_url()}#ground")
