"""A commander's own armies, as the pages show them. `Army.DoesNotExist` is a 404."""

from armies.display.armies import ShownArmy, show_armies
from armies.models import Army, Commander, GameSettings, UnitType


def own_armies(commander: Commander, game_settings: GameSettings) -> dict[int, ShownArmy]:
    """By id, each with its ground and its wounded."""
    armies = list(commander.armies.prefetch_related("troops"))
    wounded = list(commander.wounded.all()) if commander.wounded_due_at else []
    shown = show_armies(armies, UnitType.objects.by_key(), game_settings.stationing, wounded)
    return {army.pk: each for army, each in zip(armies, shown, strict=True)}


def pick(own: dict[int, ShownArmy], army_id: int) -> ShownArmy:
    if army_id not in own:
        raise Army.DoesNotExist
    return own[army_id]
