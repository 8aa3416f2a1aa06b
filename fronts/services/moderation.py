from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from fronts.models import Entry, SeasonScore, Tournament
from heroes_lib.refusals import RefusedError


@transaction.atomic
def strike_entry(entry: Entry, reason: str) -> None:
    """Before midnight it won't play. Afterwards it leaves the table, and its points the season.

    An empty reason restores it.
    """
    Tournament.objects.lock(entry.tournament)
    if Tournament.objects.due().filter(pk=entry.tournament_id).exists():
        raise RefusedError(_("That tournament is being settled. Try again in a minute."))
    for stored in Entry.objects.filter(pk=entry.pk):
        if stored.place and (change := bool(stored.struck_for) - bool(reason)):
            SeasonScore.objects.filter(
                commander=stored.commander, season=stored.tournament_id.replace(day=1)
            ).update(points=F("points") + change * stored.points, days=F("days") + change)
        Entry.objects.filter(pk=entry.pk).update(struck_for=reason)
