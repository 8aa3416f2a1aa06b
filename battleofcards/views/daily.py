from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from battleofcards.display.stakes import why_unranked
from battleofcards.models import DailyDeal, LiveGame
from battleofcards.queries import daily
from battleofcards.services.deals import todays_deal
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from battleofcards.views.new_game import start_game
from heroes_lib import moments
from heroes_lib.paging import paginate


def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today = moments.today()
    games = own_games(request)

    def is_todays(game: LiveGame | None) -> bool:
        return game is not None and games.playing(game).filter(daily=today).exists()

    shown = day or today
    if shown > today:
        raise Http404
    if request.method == "POST" and shown == today:
        return start_game(request, todays_deal, is_same=is_todays)
    attempt = games.filter(daily=shown, first_attempt=True).first()
    context = {
        "day": shown,
        "is_today": shown == today,
        "time_left": moments.time_left(),
        "attempt": attempt,
        "unranked": attempt and why_unranked(attempt),
        "waiting": games.filter(daily=shown).waiting(besides=session_of(request).game).first(),
        "has_tried": games.filter(daily=shown).exists(),
        "place": attempt and daily.place_of(attempt),
        "playing": is_todays(session_of(request).game),
        "page": paginate(request, daily.leaderboard(shown)),
        "day_before": DailyDeal.objects.filter(day__lt=shown).order_by("day").last(),
    }
    return render(request, "cards/daily.html", context)
