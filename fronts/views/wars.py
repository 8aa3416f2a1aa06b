from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.views.access import player_of
from armies.models import GameSettings
from fronts.display.lords import next_lord, show_lord, show_lords
from fronts.display.planning import show_plan
from fronts.display.wars import WarStory, WarSummary
from fronts.forecast.lords import Lord
from fronts.forms import OpponentForm, PlanForm
from fronts.models.wars import War
from fronts.queries.wars import (
    is_newcomer,
    record_against_lords,
    rematch_offered,
    rematches_awaiting,
)
from fronts.services.tournament import settle_when_due
from fronts.services.wars import open_war, seal_plan
from fronts.views import planning
from fronts.views.planning import admit, refused
from heroes_lib.paging import paginate
from heroes_lib.refusals import RefusedError
from rules.war import Side

WARS_A_PAGE = 10


@require_safe
def war_list(request: HttpRequest) -> HttpResponse:
    settle_when_due()
    player = player_of(request)
    page = paginate(request, War.objects.of(player).for_lists(), WARS_A_PAGE)
    context = {
        "game": GameSettings.load(),
        "lords": show_lords(record_against_lords(player)),
        "is_newcomer": is_newcomer(player),
        "rematches": rematches_awaiting(player),
        "page": page,
        "summaries": [WarSummary(war, war.side_of(player)) for war in page],
    }
    return render(request, "fronts/list.html", context)


@require_POST
def new_war(request: HttpRequest) -> HttpResponse:
    if not (form := OpponentForm(request.POST)).is_valid():
        raise Http404
    try:
        return redirect(open_war(admit(request), form.lord))
    except RefusedError as refusal:
        return refused(request, refusal, reverse("fronts:wars"))


@require_safe
@never_cache
def war(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever has its address may answer a challenge, and read a war that has been fought."""
    war, player = _find(request, token), player_of(request)
    address, side = war.get_absolute_url(), war.side_of(player)
    if war.awaits_plan_of(player):
        return _planning_page(request, war, planning.drafted_form(request, war.host, address))
    context = {"war": war, "share_url": request.build_absolute_uri(address)}
    if not war.fought_at:
        own_plan = side and show_plan(war.plan(Side.ATTACKER), war.host)
        return render(request, "fronts/sealed.html", context | {"own_plan": own_plan})
    sequel = {
        "story": WarStory(war, side),
        "next_lord": war.lord and next_lord(Lord(war.lord)),
        "rematch": rematch_offered(war, player),
    }
    return render(request, "fronts/reveal.html", context | sequel)


@require_safe
@never_cache
def answered(request: HttpRequest, token: str) -> HttpResponse:
    """The challenger's page asks now and then."""
    if request.headers.get("HX-Request") is None:
        return redirect("fronts:war", token)
    is_waiting = War.objects.filter(token=token).awaiting_answer().exists()
    return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()


@require_POST
def draft(request: HttpRequest, token: str) -> HttpResponse:
    war = _find(request, token)
    return planning.keep_draft(request, war.host, war.get_absolute_url())


@require_POST
def seal(request: HttpRequest, token: str) -> HttpResponse:
    war = _find(request, token)
    if not (form := PlanForm(war.host, request.POST)).is_valid():
        is_open = war.awaits_plan_of(player_of(request))
        return _planning_page(request, war, form) if is_open else redirect(war)
    try:
        seal_plan(war, admit(request), form.plan)
    except RefusedError as refusal:
        return refused(request, refusal, war.get_absolute_url())
    planning.drop_draft(request, war.get_absolute_url())
    return redirect(war)


@require_POST
def rematch(request: HttpRequest, token: str) -> HttpResponse:
    war = get_object_or_404(War.objects.of(player_of(request)).fought(), token=token)
    player, lord = admit(request), Lord(war.lord) if war.lord else None
    try:
        return redirect(rematch_offered(war, player) or open_war(player, lord, previous=war))
    except RefusedError as refusal:
        return refused(request, refusal, war.get_absolute_url())


def _find(request: HttpRequest, token: str) -> War:
    """Until its first plan is sealed, a war exists only for the one who opened it."""
    war = get_object_or_404(War.objects.select_related("host", "first", "second"), token=token)
    if not war.sealed_at and not war.side_of(player_of(request)):
        raise Http404
    return war


def _planning_page(request: HttpRequest, war: War, form: PlanForm) -> HttpResponse:
    return planning.planning_page(
        request,
        "fronts/plan.html",
        form,
        war.get_absolute_url(),
        war=war,
        game=GameSettings.load(),
        lord=war.lord and show_lord(Lord(war.lord)),
        is_newcomer=is_newcomer(player_of(request)),
    )
