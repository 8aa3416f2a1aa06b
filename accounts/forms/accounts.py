from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms.passwords import PASSWORD_HELP, check_own_password
from armies.models import Commander
from heroes_lib.text import NameField

_NAME_INPUT = forms.TextInput(attrs={"autocomplete": "username", "autocapitalize": "none"})
_EMAIL_HELP = _("Optional. It is used only to reset a forgotten password.")


class SignUpForm(BaseUserCreationForm[Commander]):
    class Meta:
        model = Commander
        fields = ("username", "email")
        field_classes = {"username": NameField}
        widgets = {"username": _NAME_INPUT}
        labels = {"username": _("Commander's name")}
        help_texts = {"username": _("Up to 30 characters, in any alphabet."), "email": _EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""
        if not settings.MAIL_CONFIGURED:
            del self.fields["email"]

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        """A weak password is named at the field where it was chosen, not at its confirmation."""
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class SignInForm(AuthenticationForm):
    username = NameField(label=_("Commander's name"), max_length=100, widget=_NAME_INPUT)
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password don't match."),
    }

    def __init__(self, *args: Any, things: Sequence[str] = (), **kwargs: Any) -> None:
        """`things` are a guest's, in this browser. With no answer they stay the guest's."""
        super().__init__(*args, **kwargs)
        if things:
            question = _("A guest has played in this browser: %(things)s. Was it you?")
            self.fields["guest"] = forms.ChoiceField(
                label=question % {"things": ", ".join(things)},
                choices=[("mine", _("Yes, it's mine")), ("not", _("No, leave it"))],
                widget=forms.RadioSelect(attrs={"required": True, "autocomplete": "off"}),
                required=False,
            )

    def confirm_login_allowed(self, user: Any) -> None:
        if user.is_active:
            return super().confirm_login_allowed(user)
        if user.banned_for:
            text = _("This account is banned. The reason given: %(reason)s")
            raise ValidationError(text, code="inactive", params={"reason": user.banned_for})
        raise ValidationError(
            _("This account is banned. Ask the site's admin why."), code="inactive"
        )


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_password(self) -> str:
        return check_own_password(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmPasswordForm):
    email = forms.EmailField(
        label=_("Email address"), required=False, max_length=254, help_text=_EMAIL_HELP
    )
    field_order = ["email", "password"]
