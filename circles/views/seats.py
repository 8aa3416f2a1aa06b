"""Joining, leaving, and getting back to one's seat."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import GUEST_KEY
from accounts.views.access import admit, player_of
from circles.forms import CircleForm, NicknameForm
from circles.models import Circle, Member
from circles.services import seats
from circles.views.access import own_seat, showing_refusals
from circles.views.circles import invitation_page
from heroes_lib.throttle import throttle


@require_POST
def join(request: HttpRequest, link: str) -> HttpResponse:
    form, circle = NicknameForm(request.POST), Circle.objects.filter(link=link).first()
    if circle and form.is_valid():
        throttle(request, "circle")
        with form.showing_refusals():
            seats.join(circle, admit(request), form.cleaned_data["nickname"])
            return redirect(circle)
    return invitation_page(request, link, form)


@require_safe
@never_cache
def settings(request: HttpRequest, link: str) -> HttpResponse:
    return settings_page(request, own_seat(request, circle__link=link))


@require_POST
def change_nickname(request: HttpRequest, link: str) -> HttpResponse:
    member = own_seat(request, circle__link=link, circle__duel=None)
    if (form := NicknameForm(request.POST)).is_valid():
        with form.showing_refusals():
            seats.change_nickname(member, form.cleaned_data["nickname"])
            return redirect(member.circle)
    return settings_page(request, member, nickname_form=form)


@require_POST
def leave(request: HttpRequest, link: str) -> HttpResponse:
    for member in Member.objects.of(player_of(request)).present().filter(circle__link=link):
        with showing_refusals(request):
            seats.leave(member)
    return redirect("circles:index")


@never_cache
def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    """A guest's own link. An account's seat is reached by signing in."""
    guests_seats = Member.objects.present().filter(commander=None).select_related("circle")
    seat, player = get_object_or_404(guests_seats, key=key), player_of(request)
    if seat.belongs_to(player):
        return redirect(seat.circle)
    if request.method != "POST":
        return render(request, "circles/seat.html", {"seat": seat, "moves": bool(player)})
    throttle(request, "circle")
    if seat.guest_id and not player:
        request.session[GUEST_KEY] = seat.guest_id
    else:
        with showing_refusals(request):
            seats.move_seat(seat, admit(request))
    return redirect(seat.circle)


def settings_page(request: HttpRequest, member: Member, **forms: Any) -> HttpResponse:
    circle = member.circle
    context = {
        "circle": circle,
        "member": member,
        "others": circle.members.present().exclude(pk=member.pk),
        "nickname_form": NicknameForm(initial={"nickname": member.name}),
        "circle_form": CircleForm(initial={"name": circle.name, "time_zone": circle.time_zone}),
        "seat_url": request.build_absolute_uri(reverse("circles:seat", args=[member.key])),
    }
    return render(request, "circles/settings.html", context | forms)
