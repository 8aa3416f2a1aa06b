from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.views.access import player_of
from heroes_lib.moments import today
from heroes_lib.paging import paginate
from march.display.sharing import share
from march.forms import LevelForm
from march.models import Run
from march.queries import best_scores, daily_of, daily_table, place_of
from march.views.access import while_switched_on
from rules.march import LEVELS
from rules.march.rewards import DAILY_LEVEL


@require_safe
@while_switched_on
def daily(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    run = Run.objects.of(player).filter(day=today(), first_attempt=True).first()
    streak = daily_of(player).streak
    page = paginate(request, daily_table(today()))
    context = {"day": today(), "level": DAILY_LEVEL, "run": run, "streak": streak, "page": page}
    if run and run.finished_at:
        context |= {"shared": share(run, request.build_absolute_uri("/")), "place": place_of(run)}
    return render(request, "march/daily.html", context)


@require_safe
@while_switched_on
def best(request: HttpRequest) -> HttpResponse:
    form = LevelForm(request.GET)
    level = (form.is_valid() and form.cleaned_data["level"]) or 1
    context = {
        "level": level,
        "levels": list(LEVELS),
        "page": paginate(request, best_scores(level)),
    }
    return render(request, "march/best.html", context)
