"""The campaign's commanders and their lessons."""

from collections.abc import Sequence

from django.utils.text import slugify

from armies.display.armies import ShownArmy, show_armies
from armies.models import Army, Commander, UnitTypes
from battles.queries.campaign import Stage
from rules.war.grounds import Stationing

_PORTRAITS = frozenset(
    {
        "old-scarecrow",
        "marta-the-woodcutter",
        "baron-spur",
        "widow-yew",
        "captain-hedgehog",
        "abbot-anvil",
        "khan-dust",
        "jarl-frostbeard",
        "marshal-ironside",
        "the-ashen-empress",
    }
)


def show_stages(
    stages: Sequence[Stage], stationing: Stationing, unit_types: UnitTypes
) -> list[tuple[Stage, ShownArmy, str]]:
    """Each with its army and its portrait."""
    armies = show_armies((stage.army for stage in stages), unit_types, stationing)
    return [
        (stage, shown, portrait_of(stage.army.commander))
        for stage, shown in zip(stages, armies, strict=True)
    ]


def portrait_of(commander: Commander) -> str:
    """A symbol of art/portraits.svg. A player has none."""
    if not commander.is_computer:
        return ""
    name = slugify(commander.username)
    return f"commander-{name if name in _PORTRAITS else 'other'}"


def lesson_of(army: Army, stationing: Stationing) -> str:
    """Empty while the ground that it teaches is closed."""
    is_closed = army.ground and not stationing.ground(army.ground)
    return "" if is_closed else army.commander.shown_lesson
