from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.views.access import player_of
from armies.models import GameSettings
from battleofcards.sessions import session_of
from circles.queries.dailies import Friends
from circles.queries.today import last_result, seats_of
from fronts.queries.today import last_entry
from heroes_lib.moments import time_left
from heroes_site.today.dailies import dailies_of
from heroes_site.today.waiting import all_waiting

_MOST_CIRCLES = 2


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    player, settings = player_of(request), GameSettings.load()
    if not player:
        return render(request, "today/welcome.html", {"game": settings})
    waiting = all_waiting(player, session_of(request).game, settings)
    is_playing_cards = any(each.played_in == "cards" for each in waiting)
    seats = [seat for seat in seats_of(player) if not seat.circle.duel]
    friends = Friends.around(seats)
    context = {
        "things_waiting": waiting,
        "dailies": list(dailies_of(player, settings, friends, is_playing_cards=is_playing_cards)),
        "time_left": time_left(),
        "results": [last_result(seat) for seat in seats[:_MOST_CIRCLES]],
    }
    if commander := player.commander:
        context |= {
            "purse": commander.purse(settings.income),
            "entry": last_entry(commander),
        }
    return render(request, "today/today.html", context)
