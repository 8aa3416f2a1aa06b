"""The list of one's circles, and a circle's own page."""

from io import BytesIO
from typing import Any

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.views.access import admit, player_of
from circles.display.circle import CirclePage
from circles.display.news import news_of
from circles.forms import NewCircleForm, NicknameForm
from circles.models import Circle, Member
from circles.queries.today import pending_in, seats_of
from circles.services.seats import open_circle
from circles.views.access import own_seat, up_to_date
from heroes_lib.throttle import throttle


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return _index_page(request, NewCircleForm(initial=_own_name(request)))


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    if (form := NewCircleForm(request.POST)).is_valid():
        throttle(request, "circle")
        nickname = form.cleaned_data["nickname"] or _own_name(request).get("nickname")
        details = form.cleaned_data | {"nickname": nickname or _("Organiser")}
        with form.showing_refusals():
            return redirect(open_circle(admit(request), **details))
    return _index_page(request, form)


@require_safe
@never_cache
def circle(request: HttpRequest, link: str) -> HttpResponse:
    try:
        member = own_seat(request, circle__link=link)
    except Http404:
        return invitation_page(request, link, NicknameForm(initial=_own_name(request)))
    return render(request, "circles/circle.html", _page(request, member))


@require_safe
@never_cache
def news(request: HttpRequest, circle_id: int) -> HttpResponse:
    """What an open page asks every few seconds, with the `stamp` of what it shows."""
    try:
        member = own_seat(request, circle=circle_id)
    except Http404:
        return HttpResponseClientRedirect(reverse("circles:index"))
    context = _page(request, member)
    page, shown = context["page"], request.GET
    if page.stamp == shown.get("stamp"):
        return HttpResponse(status=204)
    if page.unseen:
        return HttpResponseClientRedirect(page.unseen)
    # A new round changes the header's count and the title too.
    is_new_round = page.round and str(page.round.number) != shown.get("round")
    if is_new_round or page.circle.link != shown.get("link"):
        return HttpResponseClientRedirect(page.circle.get_absolute_url())
    return render(request, "circles/_live.html", context)


@require_safe
def qr_code(request: HttpRequest, link: str) -> HttpResponse:
    address = request.build_absolute_uri(get_object_or_404(Circle, link=link).get_absolute_url())
    segno.make(address).save(picture := BytesIO(), kind="svg", omitsize=True, light="#f5f3ee")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def invitation_page(request: HttpRequest, link: str, form: NicknameForm) -> HttpResponse:
    if not (circle := Circle.objects.filter(link=link, duel=None).first()):
        return render(request, "circles/gone.html", status=404)
    context = {"circle": circle, "members": circle.members.present(), "form": form}
    return render(request, "circles/join.html", context)


def _page(request: HttpRequest, member: Member) -> dict[str, Any]:
    page = CirclePage(up_to_date(member.circle), member)
    return {"page": page, "share_url": request.build_absolute_uri(page.circle.get_absolute_url())}


def _index_page(request: HttpRequest, form: NewCircleForm) -> HttpResponse:
    circles = news_of(pending_in(seats_of(player_of(request))))
    return render(request, "circles/index.html", {"form": form, "circles": circles})


def _own_name(request: HttpRequest) -> dict[str, str]:
    return {"nickname": request.user.username} if request.user.is_authenticated else {}
