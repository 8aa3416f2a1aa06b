"""Downloading and deleting an account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms.accounts import ConfirmPasswordForm
from accounts.queries import everything_of
from accounts.views.entrance import sign_out
from armies.models import Commander
from armies.views.access import SignedInRequest
from heroes_lib.streaming import json_pieces
from heroes_lib.throttle import throttle


@never_cache
@login_required
def download(request: SignedInRequest) -> StreamingHttpResponse:
    throttle(request, "export")
    return StreamingHttpResponse(
        json_pieces(everything_of(request.user)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="heroes-data.json"'},
    )


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    form = ConfirmPasswordForm(request, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            commander_id = request.user.pk
            # Sessions are locked before commanders everywhere, so sign out first.
            sign_out(request)
            for commander in Commander.objects.lock(commander_id).values():
                commander.delete()
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
