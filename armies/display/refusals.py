"""The rules' refusals, put into words."""

from django.utils.translation import gettext as _

from heroes_lib.numbers import format_number
from rules.errors import RuleError
from rules.war import MAX_WARRIORS, errors


def explain(error: RuleError) -> str:
    match error:
        case errors.NotEnoughWarriorsError():
            return _("The army has only %(count)s.") % {"count": format_number(error.available)}
        case errors.ArmyTooLargeError():
            return _("An army can hold at most %(limit)s warriors; this would make %(size)s.") % {
                "limit": format_number(MAX_WARRIORS),
                "size": format_number(error.size),
            }
        case errors.NobodyLeavesError():
            return _("The new army would be empty. Send at least one warrior.")
        case errors.NobodyStaysError():
            return _("The old army would be empty. Leave at least one warrior.")
        case errors.BadOrderError():
            return _("The army's melee types have changed, so that order was not saved.")
    raise error
