"""The grounds that an army can be stationed on."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from armies.models import Army
from armies.models.army import GROUND_NAMES
from rules.war.grounds import Ground, Stationing

_EFFECTS = {
    Ground.FIELD: _("Only Basic attacks. Suits an army that deals much damage."),
    Ground.WALLS: _("Only Armored attacks. Suits an army in good armor."),
    Ground.FOREST: _("Only Tactical attacks. The attacker bleeds even in a win."),
}


class ShownGround(NamedTuple):
    key: Ground
    name: str
    effect: str


class Station(NamedTuple):
    """Where an army stands, and where it could."""

    ground: ShownGround | None
    choices: list[ShownGround]


def show_ground(army: Army, stationing: Stationing) -> ShownGround | None:
    ground = stationing.ground(army.ground)
    return _shown(ground) if ground else None


def show_grounds(stationing: Stationing) -> list[ShownGround]:
    return [_shown(ground) for ground in stationing.grounds]


def show_station(army: Army, stationing: Stationing) -> Station:
    return Station(show_ground(army, stationing), show_grounds(stationing))


def _shown(ground: Ground) -> ShownGround:
    return ShownGround(ground, str(GROUND_NAMES[ground]), str(_EFFECTS[ground]))
