"""The organiser's buttons. The services check who presses them."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from circles.forms import CircleForm, PickForm
from circles.services import organising
from circles.views.access import own_round, own_seat, showing_refusals, up_to_date
from circles.views.seats import settings_page
from heroes_lib.forms import errors_as_messages


def _button(service: Callable[..., None], then: str) -> Callable[..., HttpResponse]:
    @require_POST
    def view(request: HttpRequest, link: str, **arguments: int) -> HttpResponse:
        member = own_seat(request, circle__link=link)
        up_to_date(member.circle)
        with showing_refusals(request):
            service(member, **arguments)
        return redirect(then, link)

    return view


start_evening = _button(organising.start_evening, "circles:circle")
stop_evening = _button(organising.stop_evening, "circles:circle")
start_daily = _button(organising.start_daily, "circles:circle")
stop_daily = _button(organising.stop_daily, "circles:circle")
hand_over = _button(organising.hand_over, "circles:circle")
remove = _button(organising.remove, "circles:settings")


@require_POST
def pick_next(request: HttpRequest, link: str) -> HttpResponse:
    member = own_seat(request, circle__link=link)
    if (form := PickForm(request.POST)).is_valid():
        with showing_refusals(request):
            organising.pick_next(member, form.cleaned_data["pick"], form.cleaned_data["after"] or 0)
    errors_as_messages(request, form)
    return redirect(member.circle)


@require_POST
def close_round(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = own_round(request, round_id)
    with showing_refusals(request):
        organising.close_round(member, round.pk)
    return redirect(round)


@require_POST
def change_circle(request: HttpRequest, link: str) -> HttpResponse:
    member = own_seat(request, circle__link=link, is_organiser=True)
    if (form := CircleForm(request.POST)).is_valid():
        with form.showing_refusals():
            organising.change_circle(member, **form.cleaned_data)
            return redirect(member.circle)
    return settings_page(request, member, circle_form=form)


@require_POST
def replace_link(request: HttpRequest, link: str) -> HttpResponse:
    member = own_seat(request, circle__link=link)
    with showing_refusals(request):
        member.circle = organising.replace_link(member)
        messages.success(request, _("The old link no longer works. Members keep their seats."))
    return redirect(member.circle)


@require_POST
def delete(request: HttpRequest, link: str) -> HttpResponse:
    with showing_refusals(request):
        organising.delete(own_seat(request, circle__link=link))
    return redirect("circles:index")
