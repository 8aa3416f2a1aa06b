"""Forms that ask for the present password, or for a way around it."""

import logging
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.core.mail import get_connection, send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from heroes_lib.lockout.clients import address_of
from heroes_lib.lockout.locks import forget_failures

logger = logging.getLogger(__name__)

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


def check_own_password(request: HttpRequest, password: str) -> str:
    """Going through `authenticate` puts guesses here under the sign-in lockout."""
    name = request.user.get_username()
    if authenticate(request, username=name, password=password) is None:
        raise ValidationError(_("That is not your password."))
    forget_failures(name, ip_address=address_of(request))
    return password


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        """A weak password is named at the field where it was chosen, not at its confirmation."""
        super().validate_password_for_user(user, "new_password1")


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        return check_own_password(self.request, self.cleaned_data["old_password"])


class ResetForm(auth_forms.PasswordResetForm):
    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.get_users(self.cleaned_data["email"]):
            super().save(*args, **kwargs)
        else:
            # Nothing is sent, but a mail server that is down fails for every address alike.
            with get_connection():
                pass

    def get_users(self, email: str) -> list[Any]:
        return list(super().get_users(email))

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        """Unlike Django's, lets a failure to reach the mail server through."""
        subject = render_to_string(subject_template_name, context).strip()
        letter = render_to_string(email_template_name, context)
        try:
            send_mail(subject, letter, from_email, [to_email])
        except (SMTPRecipientsRefused, SMTPDataError) as error:
            # Telling the visitor would tell them that the address has an account.
            logger.error("The mail server refused a password reset: %r", error)
