"""The ladder as a campaign: its commanders, their lessons, and what each would pay."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import slugify

from armies.models import Army, Commander, GameSettings, UnitType, prices_of
from battles.display.opponents import Opponent, size_up
from battles.queries.ladder import Campaign, rungs
from rules.war import BattleRules
from rules.war.loot import Pay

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


class ShownRung(NamedTuple):
    opponent: Opponent
    portrait: str
    lesson: str
    beaten: bool
    #: The lowest that is still unbeaten.
    is_next: bool
    #: What a win would pay now, by the first rule set that is on.
    pay: Pay
    paid_today: int
    prize: int


def show_ladder(
    viewer: Commander, own: Army | None, campaign: Campaign, game_settings: GameSettings
) -> list[ShownRung]:
    unit_types, enabled = UnitType.objects.by_key(), game_settings.enabled_rules
    opponents = size_up(rungs(), viewer, own, game_settings, unit_types)
    unbeaten = [each for each in opponents if not campaign.has_beaten(each.army.commander)]
    rules, prices = (enabled or [BattleRules.BASIC])[0], prices_of(unit_types)
    return [
        ShownRung(
            opponent,
            portrait_of(computer),
            lesson_of(computer, enabled),
            campaign.has_beaten(computer),
            opponent in unbeaten[:1],
            campaign.terms(computer).most(rules, opponent.value, prices),
            campaign.paid_today.get(computer.pk, 0),
            campaign.prize(computer),
        )
        for opponent in opponents
        for computer in [opponent.army.commander]
    ]


def portrait_of(commander: Commander) -> str:
    """A symbol of art/portraits.svg. A player has none."""
    if not commander.is_computer:
        return ""
    name = slugify(commander.username)
    return f"commander-{name if name in _PORTRAITS else 'other'}"


def lesson_of(commander: Commander, enabled: Sequence[BattleRules]) -> str:
    """Empty where it names a rule set that is switched off. Lessons are stored in English."""
    off = (rules.title() for rules in BattleRules if rules not in enabled)
    lesson = commander.lesson
    return commander.shown_lesson if lesson and not any(name in lesson for name in off) else ""
