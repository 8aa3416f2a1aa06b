"""A commander's own armies, as the pages show them. `Army.DoesNotExist` is a 404."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from armies.display.armies import ShownArmy, show_armies
from armies.models import Army, Commander, GameSettings, UnitType


def own_armies(commander: Commander, game_settings: GameSettings) -> dict[int, ShownArmy]:
    """By id, each with its ground and its wounded."""
    armies = list(commander.armies.prefetch_related("troops"))
    wounded = list(commander.wounded.all()) if commander.wounded_due_at else []
    shown = show_armies(armies, UnitType.objects.by_key(), game_settings.stationing, wounded)
    return {army.pk: each for army, each in zip(armies, shown, strict=True)}


def pick(own: dict[int, ShownArmy], army_id: int) -> ShownArmy:
    if army_id not in own:
        raise Army.DoesNotExist
    return own[army_id]


def go_on(request: HttpRequest, army_id: int, otherwise: str = "") -> HttpResponse:
    """Back to the page that sent the player here, or else to the army on the board."""
    address = request.GET.get("next", "")
    if address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None):
        return redirect(address)
    return redirect(otherwise or reverse("armies:list", fragment=f"army-{army_id}"))
