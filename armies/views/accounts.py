from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

from armies.forms.accounts import EmailForm, SignInForm, SignUpForm
from armies.views.access import SignedInRequest
from heroes_lib.sessions import locked_session
from heroes_lib.throttle import throttle


class SignUp(auth_views.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return redirect("home")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        throttle(self.request, "signup")
        commander = form.save(commit=False)
        try:
            with locked_session(self.request):
                commander.save()
                login(self.request, commander, "armies.accounts.backends.CommanderBackend")
        except IntegrityError:
            form.add_error("username", _("This name is taken."))
            return self.form_invalid(form)
        messages.success(self.request, _("Welcome, commander. Your two armies are ready."))
        return super().form_valid(form)


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_reset=settings.MAIL_CONFIGURED, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        with locked_session(self.request):
            return super().form_valid(form)


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/password_change.html"

    def form_valid(self, form: Any) -> HttpResponse:
        commander = form.save(commit=False)
        with locked_session(self.request):
            commander.save(update_fields=["password"])
            update_session_auth_hash(self.request, commander)
        messages.success(self.request, _("Your password is changed."))
        return redirect("accounts:account")


class ResetPassword(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "accounts/password_reset.html"
    email_template_name = "accounts/password_reset_email.txt"
    subject_template_name = "accounts/password_reset_subject.txt"
    success_url = reverse_lazy("accounts:login")
    success_message = _("If an account has that address, a letter with a link is on its way.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_CONFIGURED:
            raise Http404
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        throttle(self.request, "mail")
        # The link goes to the configured address, whatever Host header the request came with.
        site = settings.SITE_URL
        self.extra_email_context = site and {"protocol": site.scheme, "domain": site.netloc}
        return super().form_valid(form)


class ChooseNewPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/password_reset_confirm.html"

    def form_valid(self, form: Any) -> HttpResponse:
        commander = form.save(commit=False)
        with locked_session(self.request):
            commander.save(update_fields=["password"])
            self.request.session.pop(auth_views.INTERNAL_RESET_SESSION_TOKEN, None)
        messages.success(self.request, _("Your password is changed."))
        return redirect("accounts:login")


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
