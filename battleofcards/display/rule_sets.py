"""How the rule sets differ, for the rules page."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext_lazy as _

from battleofcards.models import RULE_SET_NAMES
from rules.cards import BATTLE

#: A cell for each rule set, in the order of RULE_SET_NAMES.
_DIFFERENCES: tuple[tuple[Any, tuple[Any, ...]], ...] = (
    (_("Cards"), (_("48, with two jokers"), "44", _("All 54"))),
    (
        _("Great monsters"),
        (
            _("Jack 11, queen 12, king 13, ace 14, joker 15"),
            _("Jack 11, queen 12, king 13, ace 14"),
            _("Jack 11, queen 13, king 15, ace 17, joker 21"),
        ),
    ),
    (
        _("Red cards above 10"),
        (_("Ace of diamonds 14, jack of hearts 11"), _("None"), _("All eight, worth 11")),
    ),
    (_("Health"), ("20", "20", "21")),
    (_("Cards taken in a turn"), ("3", "3", "4")),
    (
        _("Wasted health card"),
        (
            _("Straight after another"),
            _("Any but the first of a turn"),
            _("Straight after another, unless you skipped between"),
        ),
    ),
    (
        _("Limit after a fight"),
        (_("One below the monster"), _("Equal to the monster"), _("One below the monster")),
    ),
    (
        _("Monster above the limit"),
        (
            _("Breaks the weapon"),
            _("Is fought bare-handed; the weapon stays"),
            _("Breaks the weapon"),
        ),
    ),
    (_("Bare hands by choice"), (_("No"), _("Yes"), _("No"))),
    (
        _("Skip"),
        (
            _("At the start of a turn, not twice in a row"),
            _("At the start of a turn, not twice in a row"),
            _("At any moment; again only with no monster on the table"),
        ),
    ),
)


def compare_rule_sets(enabled: Collection[str]) -> dict[str, Any]:
    """Battle of Cards is always among them, as the daily deal and the lesson are played by it."""
    keys = [key for key in RULE_SET_NAMES if key in enabled or key == BATTLE.key]
    places = [list(RULE_SET_NAMES).index(key) for key in keys]
    return {
        "rule_sets": {key: RULE_SET_NAMES[key] for key in keys},
        "differences": [(topic, [cells[at] for at in places]) for topic, cells in _DIFFERENCES],
    }
