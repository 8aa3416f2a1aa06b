from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.forms.accounts import SignInForm
from accounts.views.entrance import after_signing_in
from heroes_site.panel.display import front_page


class PanelSignInForm(AdminAuthenticationForm, SignInForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": _("That is not the name and password of an admin or a moderator."),
    }


class Panel(admin.AdminSite):
    site_header = site_title = _("Heroes admin")
    index_title = _("Overview")
    index_template = "admin/front_page.html"
    login_form = PanelSignInForm

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        health = front_page() if request.user.is_superuser else {}
        return super().index(request, health | (extra_context or {}))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """In the order of INSTALLED_APPS, which doesn't change with the language."""
        order = [app.label for app in apps.get_app_configs()]
        listed = super().get_app_list(request, app_label)
        return sorted(listed, key=lambda app: order.index(app["app_label"]))

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return after_signing_in(request, super().login(request, extra_context))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The site's own form has the same fields, and counts wrong guesses."""
        return redirect("accounts:password", preserve_request=True)
