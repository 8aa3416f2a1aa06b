from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from armies.models import Commander, GameSettings
from armies.services.catching_up import catch_up
from armies.views.access import commander_of
from battles.display.profile import show_place, show_profile
from battles.forms.rankings import RankedPlayerForm
from battles.queries.rankings import Rankings
from heroes_lib.paging import PAGE_SIZE


def ranking_list(request: HttpRequest) -> HttpResponse:
    viewer, activity = commander_of(request), GameSettings.load().activity
    rankings = Rankings(activity)
    if viewer and "me" in request.GET:
        return redirect(f"{request.path}?page={rankings.page_holding(viewer.rating, viewer.pk)}#me")
    number: int | str | None = request.GET.get("page")
    if not number and "rating" in request.GET and (row := RankedPlayerForm(request.GET)).is_valid():
        number = rankings.page_holding(row.cleaned_data["rating"], row.cleaned_data["player"])
    rows: Any = rankings.rows()
    page = Paginator(rows, PAGE_SIZE).get_page(number)
    context = {"page": page, "rows": rankings.with_places(page), "activity": activity}
    if viewer:
        context["own"] = show_place(viewer, activity)
    return render(request, "battles/rankings.html", context)


def profile(request: HttpRequest, commander_id: int) -> HttpResponse:
    commander = get_object_or_404(Commander, pk=commander_id, is_active=True)
    catch_up(commander)
    return render(request, "battles/profile.html", show_profile(commander, commander_of(request)))
