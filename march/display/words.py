"""The names of the March's banners, grounds and gatekeepers."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.war.grounds import Ground


class Named(NamedTuple):
    key: str
    #: Both are lazy translations.
    name: Any
    rule: Any


def _by_key(*entries: tuple[str, Any, Any]) -> dict[str, Named]:
    return {entry[0]: Named(*entry) for entry in entries}


GROUNDS = _by_key(
    (Ground.FIELD, pgettext_lazy("ground", "Field"), _("The greater damage wins.")),
    (Ground.WALLS, pgettext_lazy("ground", "Walls"), _("The greater damage through armor wins.")),
    (
        Ground.FOREST,
        pgettext_lazy("ground", "Forest"),
        _("More hit points left wins, and the dead stay dead."),
    ),
)

BANNERS = _by_key(
    (
        "ram",
        pgettext_lazy("banner", "Ram"),
        _("Axemen fell the walls on a quarter of a band, and fight in the field."),
    ),
    (
        "torch",
        pgettext_lazy("banner", "Torch"),
        _("Where archers go, forest counts as open field."),
    ),
    (
        "ambush",
        pgettext_lazy("banner", "Ambush"),
        _("Every two spearmen sent fell an enemy before the fight."),
    ),
    (
        "duel",
        pgettext_lazy("banner", "Duel"),
        _("A company sent alone meets a third fewer enemies."),
    ),
    (
        "terror",
        pgettext_lazy("banner", "Terror"),
        _("After a win, a fifth of the turn's next band runs away."),
    ),
    ("spurs", pgettext_lazy("banner", "Spurs"), _("Cavalry may fight twice a turn.")),
    (
        "last_stand",
        pgettext_lazy("banner", "Last stand"),
        _("At 8 health or less, all may fight twice a turn."),
    ),
    ("feint", pgettext_lazy("banner", "Feint"), _("A company that loses alone may fight again.")),
    (
        "campfire",
        pgettext_lazy("banner", "Campfire"),
        _("A heart heals 1 more and rests every company."),
    ),
    (
        "shield_wall",
        pgettext_lazy("banner", "Shield wall"),
        _("Where swordsmen go, a defeat costs 3 health at most."),
    ),
    ("ransom", pgettext_lazy("banner", "Ransom"), _("Sending nobody costs a third less.")),
    ("harvest", pgettext_lazy("banner", "Harvest"), _("A win in the open field heals 2.")),
    ("surgeon", pgettext_lazy("banner", "Surgeon"), _("Nobody dies in the forest.")),
    (
        "turncoats",
        pgettext_lazy("banner", "Turncoats"),
        _("A company that wins alone gains a warrior."),
    ),
    (
        "vengeance",
        pgettext_lazy("banner", "Vengeance"),
        _("A defeat adds a warrior to the smallest company sent."),
    ),
    ("levy", pgettext_lazy("banner", "Levy"), _("Diamonds bring 1 more, and a company holds 10.")),
    ("horn", pgettext_lazy("banner", "Horn"), _("A skip adds a warrior to the smallest company.")),
    (
        "reserve",
        pgettext_lazy("banner", "Reserve"),
        _("The smallest company that sat out a turn gains a warrior."),
    ),
    (
        "alms",
        pgettext_lazy("banner", "Alms"),
        _("Every 3 points of wasted healing bring a warrior."),
    ),
)

#: The campaign's commanders, by the key of their portrait.
KEEPERS = {
    "old-scarecrow": pgettext_lazy("campaign", "Old Scarecrow"),
    "marta-the-woodcutter": pgettext_lazy("campaign", "Marta the Woodcutter"),
    "baron-spur": pgettext_lazy("campaign", "Baron Spur"),
    "widow-yew": pgettext_lazy("campaign", "Widow Yew"),
    "captain-hedgehog": pgettext_lazy("campaign", "Captain Hedgehog"),
    "abbot-anvil": pgettext_lazy("campaign", "Abbot Anvil"),
    "khan-dust": pgettext_lazy("campaign", "Khan Dust"),
    "jarl-frostbeard": pgettext_lazy("campaign", "Jarl Frostbeard"),
    "marshal-ironside": pgettext_lazy("campaign", "Marshal Ironside"),
    "the-ashen-empress": pgettext_lazy("campaign", "The Ashen Empress"),
}
