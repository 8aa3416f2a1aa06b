"""Signing up, in and out."""

import re
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, logout
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_POST
from django.views.generic import FormView, View

from accounts.forms.accounts import SignInForm, SignUpForm
from accounts.models import GUEST_KEY, Invitation, SiteSettings
from accounts.queries import things_of
from accounts.services import guests
from accounts.services.accounts import sign_up
from accounts.views.access import guest_of
from armies.models import Commander
from heroes_lib.converters import TokenConverter
from heroes_lib.lockout.clients import remember_browser
from heroes_lib.refusals import RefusedError
from heroes_lib.sessions import locked_session
from heroes_lib.text import fold
from heroes_lib.throttle import throttle

Response = TypeVar("Response", bound=HttpResponseBase)

_A_MOMENT = timedelta(minutes=2)
_INVITATION_KEY = "invitation"


class Entrance(auth_views.RedirectURLMixin, View):
    """A form that signs a guest in."""

    next_page = "home"

    @method_decorator(never_cache)
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return HttpResponseRedirect(self.get_success_url())
        # The decorator sets the new CSRF cookie here, where it can still be withheld.
        return after_signing_in(request, csrf_protect(super().dispatch)(request, *args, **kwargs))

    def get_success_url(self) -> str:
        url = super().get_success_url()
        if url.partition("?")[0] == reverse("accounts:download"):
            # A file would arrive with this form still on the screen.
            return reverse("accounts:account", query={"download": 1})
        return url

    def let_in(self, commander: Commander, *, is_the_guest: bool) -> None:
        with locked_session(self.request):
            if is_the_guest:
                claim_guest(self.request, commander)
            login(self.request, commander, "accounts.backends.CommanderBackend")


class SignUp(Entrance, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/signup.html"

    @property
    def invitation(self) -> str:
        """The one in the address, or else the last that this browser opened."""
        found = re.match(TokenConverter.regex, self.request.GET.get("invitation", "").strip())
        return found[0] if found else str(self.request.session.get(_INVITATION_KEY, ""))

    @property
    def is_invited(self) -> bool:
        return Invitation.objects.usable().filter(token=self.invitation).exists()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "invitation" in request.GET and self.is_invited:
            request.session[_INVITATION_KEY] = self.invitation
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site = SiteSettings.load()
        return super().get_context_data(
            sign_up=site.sign_up,
            admitted=site.admits(self.invitation),
            had_invitation=self.invitation or self.request.GET.get("invitation"),
            things=things_of(guest_of(self.request)),
            **kwargs,
        )

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        # An invitation has its own count of places.
        if not self.is_invited:
            throttle(self.request, "signup")
        commander = form.save(commit=False)
        try:
            with locked_session(self.request):
                sign_up(commander, self.invitation)
                self.let_in(commander, is_the_guest=True)
        except RefusedError as refusal:
            form.add_error(refusal.field, refusal.message)
            return self.form_invalid(form)
        return self.welcome()

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """After a double click the name is taken, by the very person who is asking for it."""
        name, password = form.data.get("username", ""), form.data.get("password1")
        if Commander.objects.named(name).filter(date_joined__gt=timezone.now() - _A_MOMENT):
            commander = authenticate(self.request, username=name, password=password)
            if isinstance(commander, Commander) and commander.is_active:
                self.let_in(commander, is_the_guest=False)
                return self.welcome()
        return super().form_invalid(form)

    def welcome(self) -> HttpResponse:
        messages.success(self.request, _("Welcome, commander. Your two armies are ready."))
        return HttpResponseRedirect(self.get_success_url())


class SignIn(Entrance, auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"things": things_of(guest_of(self.request))}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_reset=settings.MAIL_CONFIGURED, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        commander = form.get_user()
        is_old_name = fold(form.cleaned_data["username"]) != fold(commander.username)
        if is_old_name and not commander.is_renamed_untold:
            text = _("A moderator has changed your name to %(name)s.")
            messages.info(self.request, text % {"name": commander.name})
        self.let_in(commander, is_the_guest=form.cleaned_data.get("guest") == "mine")
        return HttpResponseRedirect(self.get_success_url())


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    sign_out(request)
    return redirect("home")


def claim_guest(request: HttpRequest, commander: Commander) -> None:
    with locked_session(request):
        if guest := guest_of(request):
            guests.claim(guest, commander)
            del request.session[GUEST_KEY]


def after_signing_in(request: HttpRequest, response: Response) -> Response:
    """Forms that are open in other tabs stay good: the CSRF secret changes on the way out."""
    if name := request.user.get_username():
        remember_browser(request, response, name)
        response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
    return response


def sign_out(request: HttpRequest) -> None:
    """A guest whose things were left alone gets the browser back."""
    with locked_session(request):
        key = request.session.get(GUEST_KEY)
        logout(request)
        if key:
            request.session[GUEST_KEY] = key
    rotate_token(request)
