"""Giving a commander warriors: at the start, for gold, and as a militia."""

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import (
    Army,
    Commander,
    Counts,
    GameSettings,
    LedgerEntry,
    UnitType,
    by_unit,
    prices_of,
)
from armies.queries import last_purchase
from armies.services.armies import found_army
from armies.services.gold import change_gold
from heroes_lib.numbers import format_number
from heroes_lib.refusals import RefusedError, StaleFormError
from rules import war
from rules.war.recruiting import militia, price_of, starting_armies


def enlist(commander: Commander) -> None:
    """Gives a new commander their rating, gold and armies."""
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    commander.rating = game_settings.starting_rating
    commander.save(update_fields=["rating"])
    change_gold(commander, game_settings, game_settings.starting_gold, LedgerEntry.Reason.START)
    names = (_("Vanguard"), _("Home guard"))
    for name, army in zip(names, starting_armies(prices_of(unit_types)), strict=False):
        found_army(commander, name, army)


@transaction.atomic
def recruit(
    commander: Commander, army_id: int | None, after_purchase: int, counts: Counts, name: str = ""
) -> Army:
    """Buys warriors for an army or, with no army given, raises a new one."""
    commander = Commander.objects.lock_one(commander)
    army = None if army_id is None else commander.armies.get(pk=army_id)
    if after_purchase != last_purchase(commander):
        raise StaleFormError
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    recruits = war.Army.of(by_unit(counts, unit_types))
    if not recruits.troops:
        raise RefusedError(_("Enter how many warriors to recruit."))
    cost = price_of(recruits.counts, prices_of(unit_types))
    if cost > (available := commander.purse(game_settings.income).gold):
        raise RefusedError(
            _("These recruits cost %(cost)s gold, and you have %(gold)s.")
            % {"cost": format_number(cost), "gold": format_number(available)}
        )
    if army:
        army.store(army.load(unit_types).merge(recruits))
    else:
        army = found_army(commander, name, recruits)
    change_gold(commander, game_settings, -cost, LedgerEntry.Reason.RECRUITS, army.name)
    return army


@transaction.atomic
def call_militia(commander: Commander) -> Army:
    """A free army for a commander who has none, not even one that waits for its wounded."""
    commander = Commander.objects.lock_one(commander)
    if commander.armies.exists():
        raise RefusedError(_("The militia comes only to a commander with no army."))
    if not (unit_types := UnitType.objects.by_key()):
        raise RefusedError(_("The site has no unit types yet."))
    warriors = militia(prices_of(unit_types), GameSettings.load().militia_size)
    return found_army(commander, _("Militia"), warriors)
