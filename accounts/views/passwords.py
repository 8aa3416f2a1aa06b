import logging
import math
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms.passwords import ChangePasswordForm, NewPasswordForm, ResetForm
from heroes_lib.lockout.clients import remember_browser
from heroes_lib.lockout.locks import lock_on
from heroes_lib.sessions import locked_session
from heroes_lib.throttle import throttle

logger = logging.getLogger(__name__)


class ChangePassword(auth_views.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/password_change.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "request": self.request}

    def form_valid(self, form: Any) -> HttpResponse:
        commander = form.save(commit=False)
        with locked_session(self.request):
            commander.save(update_fields=["password"])
            update_session_auth_hash(self.request, commander)
        messages.success(self.request, _("Your password is changed."))
        return redirect("accounts:account")


class ResetPassword(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "accounts/password_reset.html"
    email_template_name = "accounts/password_reset_email.txt"
    subject_template_name = "accounts/password_reset_subject.txt"
    success_url = reverse_lazy("accounts:login")
    success_message = _("If an account has that address, a letter with a link is on its way.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_CONFIGURED:
            return render(request, "accounts/no_reset.html", status=HTTPStatus.NOT_FOUND)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        throttle(self.request, "mail")
        # The link goes to the configured address, whatever Host header the request came with.
        site = settings.SITE_URL
        self.extra_email_context = site and {"protocol": site.scheme, "domain": site.netloc}
        try:
            return super().form_valid(form)
        except OSError as error:
            logger.error("The mail server didn't take a password reset: %r", error)
            form.add_error(
                None,
                _(
                    "The mail server didn't take the letter. Check the address and try again in a "
                    "few minutes, or ask the site's admin for a new password."
                ),
            )
            return self.form_invalid(form)


class ChooseNewPassword(auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/password_reset_confirm.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_reset=settings.MAIL_CONFIGURED, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        commander = form.save(commit=False)
        with locked_session(self.request):
            commander.save(update_fields=["password"])
            self.request.session.pop(auth_views.INTERNAL_RESET_SESSION_TOKEN, None)
        text = _("The commander %(name)s has a new password.")
        messages.success(self.request, text % {"name": commander.name})
        response = redirect("accounts:login")
        remember_browser(self.request, response, commander.username)
        return response


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: dict[str, Any] | None
) -> HttpResponse:
    """What django-axes shows in place of the form."""
    if not (lock := lock_on(request, credentials)):
        return response
    seconds = math.ceil((lock.until - timezone.now()).total_seconds())
    context = {
        "lock": lock,
        "minutes": math.ceil(seconds / 60),
        "can_reset": settings.MAIL_CONFIGURED,
    }
    page = render(request, "accounts/locked_out.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    page["Retry-After"] = seconds
    return page
