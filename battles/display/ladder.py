"""The campaign's commanders and their lessons."""

from django.utils.text import slugify

from armies.models import Army, Commander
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
