from armies.forms.base import ActionForm
from armies.models.army import GROUND_CHOICES
from heroes_lib.text import CaselessChoiceField
from rules.war.grounds import Ground


class StationForm(ActionForm):
    """With no ground, the army leaves the one that it stands on."""

    ground = CaselessChoiceField(
        choices=GROUND_CHOICES, coerce=Ground, empty_value=None, required=False
    )
