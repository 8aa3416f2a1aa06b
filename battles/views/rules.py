from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armies.display.armies import ShownArmy
from armies.display.grounds import show_grounds
from armies.display.unit_types import describe_changes
from armies.models import MAX_ARMIES, GameSettings, UnitType, prices_of
from armies.queries import stat_changes
from rules import war


def rules(request: HttpRequest) -> HttpResponse:
    unit_types, game_settings = UnitType.objects.by_key(), GameSettings.load()
    one_of_each = war.Army.of(dict.fromkeys(prices_of(unit_types), 1))
    context = {
        "shown": ShownArmy(None, one_of_each, unit_types),
        "changes": describe_changes(stat_changes()),
        "game": game_settings,
        "grounds": show_grounds(game_settings.stationing),
        "max_warriors": war.MAX_WARRIORS,
        "max_armies": MAX_ARMIES,
    }
    return render(request, "battles/rules.html", context)
