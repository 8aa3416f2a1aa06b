"""Downloading and deleting an account. These views stand here because they span all the apps."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms.accounts import ConfirmPasswordForm
from armies.models import Commander, GameSettings
from armies.services.gold import collect_income
from armies.views.access import SignedInRequest
from battleofcards.models import CardGame, PuzzleProgress
from battles.models import Battle
from fronts.queries.wars import everything_of
from heroes_lib.database import if_writable
from heroes_lib.throttle import throttle

EXPORT_FORMAT = 1


@never_cache
@login_required
def download(request: SignedInRequest) -> HttpResponse:
    throttle(request, "export")
    with if_writable():
        collect_income(request.user.pk, GameSettings.load())
    response = JsonResponse(
        _everything(get_object_or_404(Commander, pk=request.user.pk)),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
    )
    response["Content-Disposition"] = 'attachment; filename="heroes-data.json"'
    return response


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    form = ConfirmPasswordForm(request, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            commander_id = request.user.pk
            # Sessions are locked before commanders everywhere, so sign out first.
            logout(request)
            for commander in Commander.objects.lock(commander_id).values():
                commander.delete()
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


def _everything(commander: Commander) -> dict[str, Any]:
    return {
        "format": EXPORT_FORMAT,
        "account": {
            "name": commander.username,
            "email": commander.email,
            "joined": commander.date_joined,
            "last_seen": commander.last_seen_at,
            "gold": commander.gold,
            "rating": commander.rating,
        },
        "armies": [
            {
                "name": army.name,
                "warriors": army.counts(),
                "melee_order": army.melee_order,
                "ground": army.ground or None,
            }
            for army in commander.armies.prefetch_related("troops")
        ],
        "infirmary": list(commander.wounded.values("unit_type", "count", "returns_at")),
        "ledger": list(
            commander.ledger.values("created_at", "reason", "amount", "balance", "note")
        ),
        "feats": list(commander.feats.values("feat", "earned_at")),
        "puzzles": PuzzleProgress.objects.filter(player=commander)
        .values("step", "tried", "solved")
        .first(),
        "battles": list(
            Battle.objects.of(commander).values(
                "fought_at", "token", "report", "loot", "prize", "stakes", "wounded"
            )
        ),
        "three_fronts": everything_of(commander),
        "card_games": [
            {
                "finished_at": game.finished_at,
                "rules": game.rules,
                "status": game.status,
                "score": game.score,
                "deck": None if game.is_secret else game.deck,
                "moves": None if game.is_secret else game.moves,
            }
            for game in CardGame.objects.filter(player=commander).over()
        ],
    }
