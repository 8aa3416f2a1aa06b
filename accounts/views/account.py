from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms.accounts import EmailForm
from accounts.queries import things_of
from accounts.views.access import guest_of
from accounts.views.entrance import claim_guest
from armies.views.access import SignedInRequest


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request, request.POST or None, initial={"email": request.user.email})
    if form.is_valid():
        request.user.email = form.cleaned_data["email"]
        request.user.save(update_fields=["email"])
        messages.success(request, _("Your email address is saved."))
        return redirect("accounts:account")
    context = {
        "form": form if settings.MAIL_CONFIGURED else None,
        "things": things_of(guest_of(request)),
    }
    return render(request, "accounts/account.html", context)


@require_POST
@login_required
def claim(request: SignedInRequest) -> HttpResponse:
    claim_guest(request, request.user)
    messages.success(request, _("It is all in your account now."))
    return redirect("accounts:account")
