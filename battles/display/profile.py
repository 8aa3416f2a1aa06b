from django.utils.translation import gettext_lazy as _

from rules.war.activity import Inactive

WHY_UNRANKED = {
    Inactive.ADMIN: _("the site's admin"),
    Inactive.NO_ARMY: _("no army in the field"),
    Inactive.AWAY: _("long away"),
}
