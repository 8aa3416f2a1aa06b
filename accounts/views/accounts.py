import re
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.generic import FormView, View

from accounts.forms.accounts import EmailForm, SignInForm, SignUpForm
from accounts.models import SiteSettings
from accounts.services.accounts import sign_up
from armies.models import Commander
from armies.views.access import SignedInRequest
from heroes_lib.converters import TokenConverter
from heroes_lib.lockout.clients import remember_browser
from heroes_lib.refusals import RefusedError
from heroes_lib.sessions import locked_session
from heroes_lib.text import fold
from heroes_lib.throttle import throttle

_A_MOMENT = timedelta(minutes=2)


class Entrance(auth_views.RedirectURLMixin, View):
    """A form that signs a guest in."""

    next_page = "home"

    # The second click of a double click may come signed in, with a token that has been replaced.
    # It changes nothing, so only a guest's token is checked.
    @method_decorator([csrf_exempt, never_cache])
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return HttpResponseRedirect(self.get_success_url())
        response = csrf_protect(super().dispatch)(request, *args, **kwargs)
        if name := request.user.get_username():
            remember_browser(request, response, name)
        return response

    def get_success_url(self) -> str:
        url = super().get_success_url()
        if url.partition("?")[0] == reverse("download-data"):
            # A file would arrive with this form still on the screen.
            return reverse("accounts:account", query={"download": 1})
        return url


class SignUp(Entrance, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/signup.html"

    @property
    def invitation(self) -> str:
        found = re.match(TokenConverter.regex, self.request.GET.get("invitation", "").strip())
        return found[0] if found else ""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site = SiteSettings.load()
        admitted = site.admits(self.invitation)
        return super().get_context_data(sign_up=site.sign_up, admitted=admitted, **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        throttle(self.request, "signup")
        commander = form.save(commit=False)
        try:
            with locked_session(self.request):
                sign_up(commander, self.invitation)
                login(self.request, commander, "armies.accounts.backends.CommanderBackend")
        except RefusedError as refusal:
            form.add_error(refusal.field, refusal.message)
            return self.form_invalid(form)
        return self.welcome()

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """After a double click the name is taken, by the very person who is asking for it."""
        name, password = form.data.get("username", ""), form.data.get("password1")
        if Commander.objects.named(name).filter(date_joined__gt=timezone.now() - _A_MOMENT):
            commander = authenticate(self.request, username=name, password=password)
            if commander and commander.is_active:
                with locked_session(self.request):
                    login(self.request, commander)
                return self.welcome()
        return super().form_invalid(form)

    def welcome(self) -> HttpResponse:
        messages.success(self.request, _("Welcome, commander. Your two armies are ready."))
        return HttpResponseRedirect(self.get_success_url())


class SignIn(Entrance, auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_reset=settings.MAIL_CONFIGURED, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        commander = form.get_user()
        if fold(form.cleaned_data["username"]) != fold(commander.username):
            text = _("A moderator has changed your name to %(name)s.")
            messages.info(self.request, text % {"name": commander.name})
        with locked_session(self.request):
            return super().form_valid(form)


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request, request.POST or None, initial={"email": request.user.email})
    if form.is_valid():
        request.user.email = form.cleaned_data["email"]
        request.user.save(update_fields=["email"])
        messages.success(request, _("Your email address is saved."))
        return redirect("accounts:account")
    context = {"form": form if settings.MAIL_CONFIGURED else None}
    return render(request, "accounts/account.html", context)
