from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from battleofcards import daily
from battleofcards.live import LiveGame
from battleofcards.models import DailyDeal
from battleofcards.ownership import own_games
from battleofcards.sessions import session_of
from battleofcards.views.table import start_game
from heroes_lib.paging import paginate


def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today = daily.today()
    games = own_games(request)

    def is_todays(game: LiveGame | None) -> bool:
        return game is not None and games.playing(game).filter(daily=today).exists()

    shown = day or today
    if shown > today:
        raise Http404
    if request.method == "POST" and shown == today:
        return start_game(request, daily.todays_deal, is_same=is_todays)
    attempt = games.filter(daily=shown, first_attempt=True).first()
    context = {
        "day": shown,
        "is_today": shown == today,
        "time_left": daily.time_left(),
        "attempt": attempt,
        "has_tried": games.filter(daily=shown).exists(),
        "place": attempt and daily.place_of(attempt),
        "playing": is_todays(session_of(request).game),
        "page": paginate(request, daily.leaderboard(shown)),
        "day_before": DailyDeal.objects.filter(day__lt=shown).order_by("day").last(),
    }
    return render(request, "cards/daily.html", context)
