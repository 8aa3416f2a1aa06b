from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.views.access import guest_of, player_of
from armies.models import Commander, GameSettings
from armies.views.access import SignedInRequest
from fronts.display.lords import next_lord, show_lord, show_lords
from fronts.display.planning import show_plan
from fronts.display.wars import WarStory, WarSummary
from fronts.forecast.lords import Lord
from fronts.forms import OpponentForm, PlanForm
from fronts.models.wars import War
from fronts.queries.wars import challenges_to, is_newcomer, record_against_lords, rematch_of
from fronts.services.wars import note_visit, open_challenge, open_rematch, open_war, seal_plan
from fronts.views import planning
from fronts.views.planning import admit, refused
from heroes_lib.paging import paginate
from heroes_lib.refusals import RefusedError
from rules.war import Side

WARS_A_PAGE = 10


@require_safe
def war_list(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    page = paginate(request, War.objects.of(player).for_lists(), WARS_A_PAGE)
    context = {
        "game": GameSettings.load(),
        "lords": show_lords(record_against_lords(player)),
        "is_newcomer": is_newcomer(player),
        "challenges": challenges_to(player)[:WARS_A_PAGE],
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


@require_POST
@login_required
def challenge(request: SignedInRequest, commander_id: int) -> HttpResponse:
    others = Commander.objects.filter(is_active=True).exclude(pk=request.user.pk)
    if (invited := get_object_or_404(others, pk=commander_id)).is_computer:
        raise Http404
    admit(request)
    try:
        return redirect(open_challenge(request.user, invited))
    except RefusedError as refusal:
        return refused(request, refusal, reverse("fronts:wars"))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "fronts/rules.html", {"game": GameSettings.load()})


@require_safe
@never_cache
def war(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever has its address may answer a challenge, and read a war that has been fought."""
    war, player = _find(request, token), player_of(request)
    address, side = war.get_absolute_url(), war.side_of(player)
    note_visit(war, player)
    if war.awaits_plan_of(player):
        form = planning.drafted_form(request, war.army, _draft_key(request, war))
        return _planning_page(request, war, form)
    context = {"war": war, "is_own": side, "share_url": request.build_absolute_uri(address)}
    if not war.fought_at:
        own_plan = side and not war.hides_plan and show_plan(war.plan(Side.ATTACKER), war.army)
        return render(request, "fronts/sealed.html", context | {"own_plan": own_plan})
    rematch = rematch_of(war, player)
    sequel = {
        "story": WarStory(war, side),
        "next_lord": war.lord and next_lord(Lord(war.lord)),
        "rematch": rematch,
        "awaits_rematch": rematch and rematch.sealed_at and rematch.awaits_plan_of(player),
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
    return planning.keep_draft(request, war.army, _draft_key(request, war))


@require_POST
def seal(request: HttpRequest, token: str) -> HttpResponse:
    war = _find(request, token)
    if not (form := PlanForm(war.army, request.POST)).is_valid():
        is_open = war.awaits_plan_of(player_of(request))
        return _planning_page(request, war, form) if is_open else redirect(war)
    try:
        seal_plan(war, admit(request), form.plan)
    except RefusedError as refusal:
        return refused(request, refusal, war.get_absolute_url())
    planning.drop_draft(request, _draft_key(request, war))
    return redirect(war)


@require_POST
def rematch(request: HttpRequest, token: str) -> HttpResponse:
    war = get_object_or_404(War.objects.of(player_of(request)).fought(), token=token)
    try:
        return redirect(open_rematch(admit(request), war))
    except RefusedError as refusal:
        return refused(request, refusal, war.get_absolute_url())


def _find(request: HttpRequest, token: str) -> War:
    """Until its first plan is sealed, a war exists only for those who may seal it."""
    wars = War.objects.select_related("army", "first", "second", "invited")
    war, player = get_object_or_404(wars, token=token), player_of(request)
    if war.sealed_at or war.awaits_plan_of(player):
        return war
    if not war.first_guest_id or war.first_guest != guest_of(request):
        raise Http404
    # Somebody has signed in here and left the guest's things alone, but may finish this plan.
    war.first = player.commander
    return war


def _seat(request: HttpRequest, war: War) -> str:
    """Whose draft it is. In a rematch that must not change when the friend seals."""
    if side := war.earlier_side_of(player_of(request)):
        return side.value
    return "second" if war.sealed_at else "first"


def _draft_key(request: HttpRequest, war: War) -> str:
    """Both friends plan a rematch at one address, and perhaps in one browser."""
    return war.get_absolute_url() + (f"#{_seat(request, war)}" if war.previous_id else "")


def _planning_page(request: HttpRequest, war: War, form: PlanForm) -> HttpResponse:
    return planning.planning_page(
        request,
        "fronts/plan.html",
        form,
        war.get_absolute_url(),
        war=war,
        seat=_seat(request, war),
        game=GameSettings.load(),
        lord=war.lord and show_lord(Lord(war.lord)),
        is_newcomer=is_newcomer(player_of(request)),
    )
