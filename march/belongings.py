from typing import Any

from django.utils.translation import ngettext

from accounts.belongings import Belongings
from accounts.models import Guest
from armies.models import Commander
from heroes_lib.moments import today
from heroes_lib.streaming import in_batches
from march.models import DailyRoad, Run
from march.services.playing import award_feats

MAX_GUEST_RUNS = 50_000
_AT_A_TIME = 500
_EXPORTED = ("token", "origin", "level", "day", "started_at", "finished_at", "won", "score", "gold")


class Runs(Belongings):
    def describe(self, guest: Guest) -> list[str]:
        count = Run.objects.filter(guest=guest).count()
        text = ngettext("%(count)s run of the March", "%(count)s runs of the March", count)
        return [text % {"count": count}] if count else []

    def claim(self, guest: Guest, commander: Commander) -> None:
        """On a road that both took, the first attempt is the account's, unless it was scouted."""
        runs, own = Run.objects.filter(guest=guest), Run.objects.filter(commander=commander)
        runs.filter(seed__in=own.values("seed")).update(first_attempt=False)
        own.filter(seed__in=runs.values("seed"), finished_at=None).update(first_attempt=False)
        won = list(runs.filter(won=True).order_by("finished_at"))
        runs.update(guest=None, commander=commander)
        for run in won:
            run.commander = commander
            award_feats(run)

    def export(self, commander: Commander) -> dict[str, Any]:
        """Without the seeds, which would tell the dice of roads that are still open."""
        return {
            "march": (
                {field: getattr(run, field) for field in _EXPORTED}
                | {"moves": [move for move, *_ in run.steps]}
                for run in in_batches(Run.objects.filter(commander=commander).defer("stored_setup"))
            )
        }

    def clear(self) -> None:
        """A run has its own copy of its road. Past a ceiling, guests' oldest runs go."""
        DailyRoad.objects.filter(day__lt=today()).delete()
        of_guests = Run.objects.filter(commander=None).order_by("-pk").values_list("pk", flat=True)
        while excess := list(of_guests[MAX_GUEST_RUNS:][:_AT_A_TIME]):
            Run.objects.filter(pk__in=excess).delete()
