"""Where warriors come from: the starting armies, recruits and the militia."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies import gold
from armies.lookups import lock_commander, owned_army
from armies.models import Army, Commander, GameSettings, LedgerEntry, UnitType, UnitTypes
from armies.services import Counts, by_unit, found_army
from heroes_lib.numbers import format_number
from heroes_lib.refusals import RefusedError, StaleFormError
from rules import war

STARTING_ARMIES = (
    (gettext_lazy("Vanguard"), {"archer": 20, "axe": 20, "cavalry": 10}),
    (gettext_lazy("Home guard"), {"archer": 10, "spear": 20, "sword": 20}),
)
#: What a starting army holds if the admin has deleted all of its types.
_STAND_INS = 50


def enlist(commander: Commander) -> None:
    """Gives a new commander their rating, gold and armies."""
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    commander.rating = game_settings.starting_rating
    commander.save(update_fields=["rating"])
    gold.change_gold(
        commander, game_settings, game_settings.starting_gold, LedgerEntry.Reason.START
    )
    if not unit_types:
        return
    for name, counts in STARTING_ARMIES:
        known = {unit_types[key].unit: count for key, count in counts.items() if key in unit_types}
        army = war.Army.of(known or {_cheapest(unit_types).unit: _STAND_INS})
        found_army(commander, str(name), army)


def price_of(counts: Counts, unit_types: UnitTypes) -> int:
    return sum(unit_types[key].price * count for key, count in counts.items() if count)


def last_purchase(commander: Commander) -> int:
    """A recruiting form names the purchase that it follows, so that it can't be used twice."""
    purchases = commander.ledger.filter(reason=LedgerEntry.Reason.RECRUITS)
    return purchases.values_list("pk", flat=True).first() or 0


@transaction.atomic
def recruit(
    commander: Commander, army_id: int | None, after_purchase: int, counts: Counts, name: str = ""
) -> Army:
    """Buys warriors for an army or, with no army given, raises a new one."""
    commander = lock_commander(commander)
    army = None if army_id is None else owned_army(commander, army_id)
    if after_purchase != last_purchase(commander):
        raise StaleFormError
    game_settings, unit_types = GameSettings.load(), UnitType.objects.by_key()
    recruits = war.Army.of(by_unit(counts, unit_types))
    if not recruits.troops:
        raise RefusedError(_("Enter how many warriors to recruit."))
    cost = price_of(counts, unit_types)
    if cost > (available := gold.purse(commander, game_settings, timezone.now()).gold):
        raise RefusedError(
            _("These recruits cost %(cost)s gold, and you have %(gold)s.")
            % {"cost": format_number(cost), "gold": format_number(available)}
        )
    if army:
        army.store(army.load(unit_types).merge(recruits))
    else:
        army = found_army(commander, name, recruits)
    gold.change_gold(commander, game_settings, -cost, LedgerEntry.Reason.RECRUITS, army.name)
    return army


@transaction.atomic
def call_militia(commander: Commander) -> Army:
    """A free army for a commander who has none."""
    commander = lock_commander(commander)
    if commander.armies.exists():
        raise RefusedError(_("The militia comes only to a commander with no army."))
    if not (unit_types := UnitType.objects.by_key()):
        raise RefusedError(_("The site has no unit types yet."))
    militia = war.Army.of({_cheapest(unit_types).unit: GameSettings.load().militia_size})
    return found_army(commander, _("Militia"), militia)


def _cheapest(unit_types: UnitTypes) -> UnitType:
    return min(unit_types.values(), key=lambda unit_type: unit_type.price)
