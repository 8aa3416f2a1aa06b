"""The table, and the ending that takes its place."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.views.access import player_of
from heroes_lib.database import if_writable
from heroes_lib.refusals import RefusedError
from march.display.ending import show_ending
from march.display.sharing import share
from march.display.table import Table
from march.forms import MoveForm
from march.models import Run
from march.queries import first_on_road, run_in_progress
from march.services import playing
from march.views.access import own_run, shared_run, while_switched_on
from march.views.setting_out import start_page


@never_cache
@while_switched_on
def current(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _move(request)
    run = run_in_progress(player_of(request))
    return _show(request, run) if run else start_page(request)


@never_cache
@require_safe
@while_switched_on
def run(request: HttpRequest, token: str) -> HttpResponse:
    player = player_of(request)
    if own := Run.objects.of(player).filter(token=token).first():
        if own.has_news:
            with if_writable():
                playing.mark_seen(own)
        return _show(request, own, sent=frozenset(request.GET.getlist("send")))
    run = shared_run(token)
    if (own := first_on_road(player, run)) and own.finished_at:
        return _show(request, own, rival=run)
    return render(request, "march/challenge.html", {"run": run, "shared": share(run)})


@require_POST
@while_switched_on
def give_up(request: HttpRequest, token: str) -> HttpResponse:
    run = own_run(request, token)
    playing.give_up(player_of(request), token)
    return redirect(run)


def _move(request: HttpRequest) -> HttpResponse:
    player, form, notice = player_of(request), MoveForm(request.POST), ""
    if not form.is_valid():
        notice = _("That is not a move.")
    elif move := form.cleaned_data["move"]:
        try:
            run = playing.play(player, form.cleaned_data["run"], form.cleaned_data["step"], move)
        except RefusedError as refusal:
            notice = refusal.message
        else:
            return _show(request, run, moved=True) if HtmxDetails(request) else redirect(run)
    found = Run.objects.of(player).filter(token=form.cleaned_data.get("run", "")).first()
    if found and HtmxDetails(request):
        return _show(request, found, notice=notice, sent=frozenset() if notice else form.sent)
    if found and not notice:
        return redirect(reverse("march:run", args=[found.token], query={"send": sorted(form.sent)}))
    if notice:
        messages.info(request, notice)
    if HtmxDetails(request):
        return HttpResponseClientRedirect(request.path)
    return redirect(found or "march:table")


def _show(
    request: HttpRequest,
    run: Run,
    *,
    notice: str = "",
    sent: frozenset[str] = frozenset(),
    moved: bool = False,
    rival: Run | None = None,
) -> HttpResponse:
    context = {"run": run, "table": Table(run, sent, moved), "notice": notice}
    if run.finished_at:
        context |= show_ending(run, player_of(request), request.build_absolute_uri("/"), rival)
    is_swap = request.method == "POST" and HtmxDetails(request)
    return render(request, "march/_play.html" if is_swap else "march/table.html", context)
