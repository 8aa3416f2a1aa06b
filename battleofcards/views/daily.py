from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from battleofcards.display.daily import Month, spread
from battleofcards.display.sharing import share
from battleofcards.display.stakes import why_unranked
from battleofcards.queries import daily
from battleofcards.services.deals import daily_deal
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from battleofcards.views.new_game import start_game
from heroes_lib import moments
from heroes_lib.paging import paginate


def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today, first_day = moments.today(), daily.first_day()
    shown = day or today
    if shown > today:
        raise Http404
    games = own_games(request).filter(daily=shown)
    if request.method == "POST" and shown >= first_day:
        return start_game(
            request, lambda: daily_deal(shown), is_same=lambda game: games.playing(game).exists()
        )
    live = session_of(request).game
    attempt = games.over().order_by("-first_attempt", "pk").first()
    streak = daily.progress(own_games(request)).streak
    scores = daily.players_by_score(shown)
    own_score = attempt.score if attempt and not attempt.struck_for else None
    context = {
        "day": shown,
        "is_today": shown == today,
        "is_open": shown >= first_day,
        "time_left": moments.time_left(),
        "seconds_left": max(0, int((moments.end_of(today) - timezone.now()).total_seconds())),
        "streak": streak,
        "has_tried": games.exists(),
        "playing": live and games.playing(live).exists(),
        "waiting": games.waiting(besides=live).first(),
        "attempt": attempt,
        "players": sum(scores.values()),
        "spread": scores and spread(scores, own_score),
        "page": paginate(request, daily.leaderboard(shown)),
        "month": Month(shown, first_day, today, own_games(request)),
    }
    if attempt:
        site = request.build_absolute_uri("/")
        context |= {
            "place": daily.place_of(attempt),
            "unranked": why_unranked(attempt),
            "shared": attempt.challenge_url and share(attempt, site, streak * (shown == today)),
        }
    return render(request, "cards/daily.html", context)
