from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.models import Commander
from armies.views.access import SignedInRequest
from circles.forms import PickForm
from circles.models import Circle
from circles.services import duels
from circles.views.access import own_seat, showing_refusals, up_to_date
from circles.views.playing import begin
from heroes_lib.forms import errors_as_messages
from heroes_lib.throttle import throttle


@require_POST
@login_required
def challenge(request: SignedInRequest, commander_id: int) -> HttpResponse:
    players = Commander.objects.filter(is_active=True, ladder_rank=None).exclude(pk=request.user.pk)
    rival = get_object_or_404(players, pk=commander_id)
    if (form := PickForm(request.POST)).is_valid():
        throttle(request, "circle")
        for circle in Circle.objects.filter(duel=duels.duel_key(request.user, rival)):
            up_to_date(circle)
        with showing_refusals(request):
            round = duels.challenge(request.user, rival, pick := form.cleaned_data["pick"])
            if round.pick != pick:
                messages.info(request, _("You two have a challenge open already. It comes first."))
                return redirect(round)
            return begin(request, own_seat(request, circle=round.circle_id), round)
    errors_as_messages(request, form)
    return redirect("battles:profile", rival.pk)
