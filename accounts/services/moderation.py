"""What moderators and admins do to a commander."""

import regex
from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from armies.models import Commander, GameSettings, HiddenName, LedgerEntry
from armies.models.army import MAX_NAME_LENGTH
from armies.services.gold import change_gold
from heroes_lib.lookalikes import look_alike, skeleton
from heroes_lib.numbers import format_number
from heroes_lib.refusals import RefusedError, StaleFormError
from heroes_lib.text import fold

#: For apps that keep copies of names. Sent with `commander`, locked and renamed, and `old_name`.
name_hidden = Signal()


@transaction.atomic
def ban(commander: Commander, reason: str) -> None:
    commander = Commander.objects.lock_one(commander)
    commander.is_active, commander.banned_for = False, reason
    commander.save()


@transaction.atomic
def lift_ban(commander: Commander) -> None:
    commander = Commander.objects.lock_one(commander)
    commander.is_active, commander.banned_for = True, ""
    commander.save()


@transaction.atomic
def rename_for_abuse(commander: Commander, name: str) -> None:
    commander = Commander.objects.lock_one(commander)
    old_name = commander.username
    if look_alike(name, old_name):
        raise RefusedError(_("That is the name that the player has now."), field="name")
    try:
        Commander.objects.check_name_is_free(name, commander.pk)
    except ValidationError as error:
        raise RefusedError(error.messages[0], field="name") from None
    HiddenName.objects.get_or_create(
        key=fold(old_name), defaults={"commander": commander, "skeleton": skeleton(old_name)}
    )
    commander.username, commander.is_renamed_untold = name, True
    commander.save()
    for army in commander.armies.all():
        army.name = without_name(army.name, old_name, name)
        army.save(update_fields=["name"])
    purchases = commander.ledger.exclude(reason=LedgerEntry.Reason.ADMIN).filter(source="")
    for note in set(purchases.values_list("note", flat=True)):
        if (clean := without_name(note, old_name, name)) != note:
            purchases.filter(note=note).update(note=clean)
    name_hidden.send(Commander, commander=commander, old_name=old_name)


def without_name(army_name: str, old_name: str, new_name: str) -> str:
    """An army that was named after its commander, in any spelling, takes the new name.

    The name must stand as a word, with at most the ending of a plural or a case.

    >>> [without_name(army, "Van", "Ivan") for army in ("VAN's 1st", "Vans", "Vanguard")]
    ['Ivan', 'Ivan', 'Vanguard']
    """
    for key in (fold, skeleton):
        as_a_word = rf"(?<!\p{{L}}){regex.escape(key(old_name))}\p{{L}}{{0,2}}(?!\p{{L}})"
        if regex.search(as_a_word, key(army_name)):
            return new_name[:MAX_NAME_LENGTH]
    return army_name


@transaction.atomic
def adjust_gold(commander: Commander, amount: int, reason: str, token: str) -> LedgerEntry:
    """`token` names the form, so that one sent twice pays once."""
    commander, game_settings = Commander.objects.lock_one(commander), GameSettings.load()
    entries = commander.ledger.filter(reason=LedgerEntry.Reason.ADMIN, source=token)
    if entries.exclude(amount=amount, note=reason).exists():
        raise StaleFormError
    if not entries.exists():
        if (gold := commander.purse(game_settings.income).gold) + amount < 0:
            text = _("The player has only %(gold)s gold.") % {"gold": format_number(gold)}
            raise RefusedError(text, field="amount")
        change_gold(commander, game_settings, amount, LedgerEntry.Reason.ADMIN, reason, token)
    return entries.get()
