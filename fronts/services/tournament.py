"""Entering the daily tournament, and settling it after midnight.

Settling has three steps, and any process may take any of them up again after a crash: the results
are decided and stored once; they are handed out a few entries to a transaction; the day is closed.
"""

import time
from contextlib import suppress
from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from armies.models import Commander, GameSettings, LedgerEntry
from armies.services.gold import change_gold
from fronts.forecast.lords import Lord
from fronts.forecast.tournament import play_tournament
from fronts.models.tournament import Entry, PendingResults, SeasonScore, Tournament
from fronts.services.lords import begin_study, lords_plan, store_army
from fronts.services.wars import refuse_if_off
from heroes_lib.background import in_background
from heroes_lib.database import if_writable
from heroes_lib.moments import today
from heroes_lib.refusals import RefusedError
from heroes_lib.workers import WorkersBusyError, compute
from rules.war.fronts import Plan
from rules.war.tournament import FIRST_RATING, SMALL_FIELD, Entrant, everyone_meets, results

#: Up to this many entries are settled while the day's first visitor waits.
_MOST_SETTLED_AT_ONCE = 20
_ENTRIES_A_TRANSACTION = 200
#: SQLite has one writer, and those who wait for it look again about this often.
_PAUSE_SECONDS = 0.1


def refuse_if_closed(day: date) -> None:
    if day < today():
        raise RefusedError(_("That tournament closed at midnight UTC. Today's has a new army."))


@transaction.atomic
def enter(tournament: Tournament, commander: Commander, plan: Plan) -> Entry:
    refuse_if_off()
    army = store_army(tournament.army)
    tournament, _made = Tournament.objects.get_or_create(pk=tournament.pk, defaults={"army": army})
    Tournament.objects.lock(tournament)
    entries = Entry.objects.filter(tournament=tournament)
    if sealed := entries.filter(commander=Commander.objects.lock_one(commander)).first():
        if Plan.from_record(tournament.army.warriors, sealed.plan).record == plan.record:
            return sealed
        raise RefusedError(_("Your plan was sealed already, and a sealed plan can't be changed."))
    refuse_if_closed(tournament.day)
    if plan.mismatches(tournament.army.warriors):
        raise RefusedError(
            _("The unit types have just changed. Check your plan and seal it again.")
        )
    begin_study(tournament.army)
    return entries.create(tournament=tournament, commander=commander, plan=plan.record)


def settle_when_due() -> bool:
    """For a page to call, which it never fails or holds long. Returns whether any was due."""
    if not Tournament.objects.due().exists():
        return False
    waiting = Entry.objects.filter(tournament__in=Tournament.objects.due()).count()
    if waiting > _MOST_SETTLED_AT_ONCE:
        in_background(settle_due)
    else:
        with if_writable(), suppress(WorkersBusyError):
            settle_due()
    return True


def settle_due() -> None:
    for tournament in Tournament.objects.due().select_related("army"):
        rows = _decide(tournament)
        for start in range(0, len(rows), _ENTRIES_A_TRANSACTION):
            if start:
                time.sleep(_PAUSE_SECONDS)
            _hand_out(tournament, rows[start : start + _ENTRIES_A_TRANSACTION])
        _close(tournament)


def _decide(tournament: Tournament) -> list[dict[str, int]]:
    """Two processes may both fight the wars, but only the first to finish is heard."""
    with transaction.atomic():
        # This also waits for an entry that was being sealed as midnight struck.
        if (decided := _decided(tournament)) is not None:
            return decided
    entries, entrants = _field(tournament)
    scores = compute(play_tournament, tournament.army.warriors, [e.plan for e in entries])
    placed = results(entrants, scores, GameSettings.load().tournament_prizes)
    with transaction.atomic():
        if (decided := _decided(tournament)) is not None:
            return decided
        Entry.objects.bulk_create(entry for entry in entries if entry.lord)
        rows = [
            {"id": entry.pk, **asdict(score), **asdict(result)}
            for entry, score, result in zip(entries, scores, placed, strict=True)
        ]
        PendingResults.objects.create(tournament=tournament, rows=rows)
        met = everyone_meets(len(entrants))
        Tournament.objects.filter(pk=tournament.pk).update(size=len(rows), everyone_met=met)
    return rows


def _decided(tournament: Tournament) -> list[dict[str, int]] | None:
    """Locks the tournament. Returns the results to hand out, or None if there are none yet."""
    Tournament.objects.lock(tournament)
    if not Tournament.objects.filter(pk=tournament.pk, settled_at=None).exists():
        return []
    return PendingResults.objects.filter(pk=tournament.pk).values_list("rows", flat=True).first()


def _field(tournament: Tournament) -> tuple[list[Entry], list[Entrant]]:
    """In the order of sealing. The lords' entries, if they join, are not saved yet."""
    scores = SeasonScore.objects.filter(commander=OuterRef("commander")).order_by("-season")
    sealed = tournament.entries.filter(commander__is_active=True, struck_for="").order_by("pk")
    rated = sealed.annotate(rating_before=Subquery(scores.values("rating")[:1]))
    entries: list[Entry] = list(rated)
    entrants = [Entrant(each.rating_before or FIRST_RATING) for each in rated]
    if len(entrants) < SMALL_FIELD:
        for lord in Lord:
            plan = lords_plan(lord, tournament.army).record
            entries.append(Entry(tournament=tournament, lord=lord, plan=plan))
            entrants.append(Entrant(is_lord=True))
    return entries, entrants


@transaction.atomic
def _hand_out(tournament: Tournament, rows: list[dict[str, int]]) -> None:
    """An entry gets its place, its rating and its gold together, so one with a place is done."""
    Tournament.objects.lock(tournament)
    by_id = {row["id"]: row for row in rows}
    waiting = Entry.objects.filter(pk__in=by_id, place=None)
    commanders = Commander.objects.lock(*filter(None, waiting.values_list("commander", flat=True)))
    entries = list(waiting)
    for entry in entries:
        for field in Entry.RESULT_FIELDS:
            setattr(entry, field, by_id[entry.pk][field])
        if entry.prize and entry.commander_id:
            commander, day = commanders[entry.commander_id], str(tournament.day)
            reason = LedgerEntry.Reason.TOURNAMENT
            change_gold(commander, GameSettings.load(), entry.prize, reason, note=day)
    # Ten times as fast as `bulk_update`.
    Entry.objects.bulk_create(
        entries, update_conflicts=True, update_fields=Entry.RESULT_FIELDS, unique_fields=["pk"]
    )
    _add_to_season(tournament, entries)


def _add_to_season(tournament: Tournament, entries: list[Entry]) -> None:
    season = tournament.day.replace(day=1)
    by_commander = {entry.commander_id: entry for entry in entries if entry.commander_id}
    stored = SeasonScore.objects.filter(season=season, commander__in=by_commander)
    before = {score.commander_id: score for score in stored}
    scores = []
    for commander_id, entry in by_commander.items():
        score = SeasonScore(commander_id=commander_id, season=season, rating=entry.rating)
        so_far = before.get(commander_id, score)
        score.points, score.days = so_far.points + entry.points, so_far.days + 1
        scores.append(score)
    SeasonScore.objects.bulk_create(
        scores,
        update_conflicts=True,
        update_fields=["points", "days", "rating"],
        unique_fields=["commander", "season"],
    )


@transaction.atomic
def _close(tournament: Tournament) -> None:
    Tournament.objects.filter(pk=tournament.pk, settled_at=None).update(settled_at=timezone.now())
    PendingResults.objects.filter(pk=tournament.pk).delete()
    # The struck and those of banned commanders, which didn't play.
    tournament.entries.filter(place=None).delete()
