"""The three grounds, each with the name of the battle that is fought on it."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.models import Army
from rules.war import BattleRules
from rules.war.grounds import FOUGHT_AS, Ground, Stationing


class ShownGround(NamedTuple):
    key: Ground
    name: Any
    battle: Any
    what_wins: Any

    @property
    def rules(self) -> BattleRules:
        return FOUGHT_AS[self.key]


_GROUNDS = (
    ShownGround(
        Ground.FIELD,
        pgettext_lazy("ground", "Field"),
        pgettext_lazy("battle", "Basic"),
        _("Damage alone"),
    ),
    ShownGround(
        Ground.WALLS,
        pgettext_lazy("ground", "Walls"),
        pgettext_lazy("battle", "Armored"),
        _("Damage less armor"),
    ),
    ShownGround(
        Ground.FOREST,
        pgettext_lazy("ground", "Forest"),
        pgettext_lazy("battle", "Tactical"),
        _("Hit points left"),
    ),
)
#: Where each battle is fought.
GROUNDS = {ground.rules: ground for ground in _GROUNDS}


def show_ground(army: Army, stationing: Stationing) -> ShownGround | None:
    ground = stationing.ground(army.ground)
    return GROUNDS[FOUGHT_AS[ground]] if ground else None


def show_grounds(stationing: Stationing) -> list[ShownGround]:
    return [GROUNDS[FOUGHT_AS[ground]] for ground in stationing.grounds]
