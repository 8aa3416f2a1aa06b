from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Invitation, SiteSettings
from armies.models import Commander
from heroes_lib.refusals import RefusedError


@transaction.atomic
def sign_up(commander: Commander, invitation_token: str = "") -> None:
    """Saves a new commander, if the site takes them."""
    # Sign-ups take turns, or two could share an invitation's last place or take look-alike names.
    site, _created = SiteSettings.objects.select_for_update().get_or_create(pk=1)
    if not site.admits(invitation_token):
        raise RefusedError(_("Sign-up is closed."))
    try:
        Commander.objects.check_name_is_free(commander.username)
    except ValidationError as error:
        raise RefusedError(error.messages[0], field="username") from None
    Invitation.objects.usable().filter(token=invitation_token).update(used=F("used") + 1)
    commander.save()
