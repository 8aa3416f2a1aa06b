from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armies.display.grounds import show_grounds
from armies.display.unit_types import describe_specialities
from armies.models import MAX_ARMIES, GameSettings, UnitType
from rules.war import MAX_WARRIORS


def rules(request: HttpRequest) -> HttpResponse:
    unit_types, game_settings = UnitType.objects.by_key(), GameSettings.load()
    context = {
        "units": [(each, describe_specialities(each, unit_types)) for each in unit_types.values()],
        "game": game_settings,
        "grounds": show_grounds(game_settings.stationing),
        "max_warriors": MAX_WARRIORS,
        "max_armies": MAX_ARMIES,
    }
    return render(request, "battles/rules.html", context)
