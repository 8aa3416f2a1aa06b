from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from accounts.models import Invitation, SiteSettings
from armies.admin.base import OneRowAdmin
from armies.admin.stamps import StampedAdmin
from heroes_lib.moments import today

_DAY = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
_LINES = forms.Textarea(attrs={"rows": 3})
_ANNOUNCEMENT = ("announcement_en", "announcement_ru", "announced_until")
_IS_PAST = _("That day has passed.")


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends it as two."""
        return normalize_newlines(super().to_python(value) or "")


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    class Meta:
        widgets = dict(zip(_ANNOUNCEMENT, (_LINES, _LINES, _DAY), strict=True))
        field_classes = dict.fromkeys(_ANNOUNCEMENT[:2], LinesField)

    def clean(self) -> None:
        super().clean()
        english, russian, until = (self.cleaned_data.get(name) for name in _ANNOUNCEMENT)
        is_new = (english or russian) and set(_ANNOUNCEMENT) & set(self.changed_data)
        if is_new and until and until < today():
            self.add_error("announced_until", _IS_PAST)


@admin.register(SiteSettings)
class SiteSettingsAdmin(StampedAdmin, OneRowAdmin):
    form = SiteSettingsForm
    radio_fields = {"sign_up": admin.VERTICAL}
    fieldsets = (
        (None, {"fields": ("sign_up",)}),
        (
            _("Announcement"),
            {
                "fields": _ANNOUNCEMENT,
                "description": _(
                    "Shown at the top of the site's pages. Written in one language, it is shown "
                    "in both. With no last day, it stays until you clear it."
                ),
            },
        ),
    )


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        widgets = {"last_day": _DAY}

    def clean(self) -> None:
        super().clean()
        if not self.instance.pk and self.cleaned_data.get("last_day", today()) < today():
            self.add_error("last_day", _IS_PAST)


@admin.register(Invitation)
class InvitationAdmin(StampedAdmin):
    form = InvitationForm
    fields = ("label", "places", "last_day")
    view_on_site = False

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description=_("link"))
        def link(invitation: Invitation) -> str:
            if invitation.used >= invitation.places or invitation.last_day < today():
                return str(_("No longer works"))
            path, site = invitation.get_absolute_url(), settings.SITE_URL
            url = (
                f"{site.scheme}://{site.netloc}{path}" if site else request.build_absolute_uri(path)
            )
            return format_html('<code class="to-copy">{}</code>', url)

        return ("label", link, "used", "places", "last_day")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # Not `used`, which sign-ups may be raising at this moment.
        obj.save(update_fields=form.changed_data if change else None)
        if SiteSettings.load().sign_up != SiteSettings.SignUp.INVITATION:
            messages.warning(request, _("Invitations count only while sign-up is by invitation."))
