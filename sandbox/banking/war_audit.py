"""Checks that a seat is taken once, and that a tournament pays once."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Sum

from accounts.models import Player
from armies.models import Commander, GameSettings, LedgerEntry
from fronts.models.wars import War
from heroes_lib.moments import today
from rules.war import Side
from sandbox.banking import wars
from sandbox.banking.forms import Entry
from sandbox.plans import as_fields


def prize_balances(commander: Commander) -> Iterator[tuple[str, object, object]]:
    past = commander.entries.exclude(tournament_id=today())
    yield "the number of entries left unsettled", past.filter(place=None).count(), 0
    prizes = dict(enumerate(GameSettings.load().tournament_prizes, start=1))
    due = [(str(each.tournament_id), prizes[each.place]) for each in past if each.place in prizes]
    paid = commander.ledger.filter(reason=LedgerEntry.Reason.TOURNAMENT)
    yield "the list of prizes", sorted(paid.values_list("note", "amount")), sorted(due)
    points = Sum("points", default=0)
    yield (
        "the sum of the seasons",
        commander.season_scores.aggregate(points=points, days=Sum("days", default=0)),
        past.aggregate(points=points, days=Count("pk")),
    )


def lost_plans(commander: Commander, entries: list[Entry]) -> Iterator[str]:
    """Plans are random, so one that isn't in its seat has been lost or overwritten."""
    accepted = Counter[str]()
    for entry in entries:
        if entry.redirects and entry.operation in (wars.seal_a_plan, wars.enter_the_tournament):
            accepted[entry.form.path] += 1
            if _stored_plan(commander, entry) != entry.form.fields:
                yield f"the plan for {entry.form.path} was acknowledged, and then lost"
        if entry.redirects and entry.operation is wars.open_a_war:
            opened = War.objects.filter(token=_token(entry.redirects[0]), first=commander)
            if not opened.exists():
                yield f"the war {entry.redirects[0]} was acknowledged, and then lost"
    yield from (f"{path} took {times} plans" for path, times in accepted.items() if times > 1)


def _stored_plan(commander: Commander, entry: Entry) -> dict[str, int] | None:
    if entry.operation is wars.enter_the_tournament:
        sealed = commander.entries.filter(tournament_id=today()).first()
        return as_fields(sealed.plan) if sealed else None
    war = War.objects.filter(token=_token(entry.redirects[0])).first()
    if not war or not (side := war.side_of(Player(commander))):
        return None
    return as_fields((war.first_plan if side is Side.ATTACKER else war.second_plan) or {})


def _token(address: str) -> str:
    return address.split("/")[-2]
