"""What the host decides about the site as a whole."""

from datetime import date, timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from heroes_lib.limits import BoundedField, enforce_bounds
from heroes_lib.moments import today
from heroes_lib.tokens import TOKEN_LENGTH, new_token


class SiteSettings(models.Model):
    """One row: who may sign up, and what every page announces."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open to everyone")
        INVITATION = "invitation", _("By invitation link")
        CLOSED = "closed", _("Closed")

    sign_up = models.CharField(_("sign-up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    announcement_en = models.TextField(_("in English"), max_length=300, blank=True)
    announcement_ru = models.TextField(_("in Russian"), max_length=300, blank=True)
    announced_until = models.DateField(
        _("last day"), null=True, blank=True, help_text=_("Days end at midnight UTC.")
    )

    class Meta:
        verbose_name = verbose_name_plural = _("sign-up and announcement")
        constraints = [
            models.CheckConstraint(name="accounts_sitesettings_one_row", condition=models.Q(id=1))
        ]

    def __str__(self) -> str:
        return str(_("Sign-up and announcement"))

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)

    def admits(self, invitation_token: str) -> bool:
        if self.sign_up == self.SignUp.INVITATION:
            return Invitation.objects.usable().filter(token=invitation_token).exists()
        return self.sign_up == self.SignUp.OPEN

    @property
    def announcement(self) -> str:
        """In the viewer's language or else the other. Empty after its last day."""
        if self.announced_until and self.announced_until < today():
            return ""
        if get_language() == "ru":
            return self.announcement_ru or self.announcement_en
        return self.announcement_en or self.announcement_ru


def in_two_weeks() -> date:
    return today() + timedelta(weeks=2)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(last_day__gte=today(), used__lt=models.F("places"))


@enforce_bounds
class Invitation(models.Model):
    """A link with which so many people can sign up."""

    token = models.CharField(
        max_length=TOKEN_LENGTH, unique=True, default=new_token, editable=False
    )
    label = models.CharField(_("for whom"), max_length=60, help_text=_("Only admins see this."))
    places = BoundedField(
        _("places"), least=1, most=100_000, default=30, help_text=_("How many can sign up with it.")
    )
    used = models.PositiveIntegerField(_("signed up"), default=0, editable=False)
    last_day = models.DateField(
        _("last day"), default=in_two_weeks, help_text=_("Days end at midnight UTC.")
    )

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("accounts:signup", query={"invitation": self.token})
