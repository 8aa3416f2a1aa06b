"""What a player does in a circle of two, and the check that each round counts once."""

from collections import Counter
from collections.abc import Iterator

from armies.models import Commander
from circles.models import Member
from rules.circles.places import Result, placings
from sandbox.banking.forms import Entry, Form, Player
from sandbox.plans import as_fields, random_plan


def pick_a_round(player: Player) -> Form | None:
    """While one is open, this is the round that its closing must open, once."""
    if not (seat := _seat(player.commander)).is_organiser:
        return None
    latest = seat.circle.rounds.first()
    fields = {"pick": "fronts:", "after": latest.number if latest else 0}
    return Form(f"{seat.circle.get_absolute_url()}pick/", fields, is_refused_by_message=True)


def play_a_round(player: Player) -> Form | None:
    seat = _seat(player.commander)
    round = seat.circle.rounds.filter(is_scored=False).exclude(attempts__member=seat).first()
    if not (round and round.army):
        return None
    fields = as_fields(random_plan(round.army.warriors, player.rng).record)
    return Form(f"{round.plan_url}seal/", fields, is_refused_by_message=True)


def close_a_round(player: Player) -> Form | None:
    seat = _seat(player.commander)
    round = seat.circle.rounds.filter(is_scored=False).first()
    return Form(f"{round.get_absolute_url()}close/") if round and seat.is_organiser else None


def visit_the_circle(player: Player) -> Form:
    """Which scores a round that has closed."""
    return Form(_seat(player.commander).circle.get_absolute_url(), method="GET")


def faults_in_circle(commander: Commander, entries: list[Entry]) -> Iterator[str]:
    seat = _seat(commander)
    sealed = {each.round.plan_url: as_fields(each.plan or {}) for each in seat.attempts.all()}
    for entry in entries:
        is_accepted = entry.operation is play_a_round and entry.redirects
        if is_accepted and sealed.get(entry.form.path.removesuffix("seal/")) != entry.form.fields:
            yield f"the plan for {entry.form.path} was acknowledged, and then lost"
    if not seat.is_organiser:
        return
    picks = Counter(e.form.fields["after"] for e in entries if e.operation is pick_a_round)
    for round in seat.circle.rounds.all():
        if not picks[round.number - 1]:
            yield f"round {round.number} was opened, though nobody picked it"
        attempts = list(round.attempts.all())
        due = placings({each: Result(False, each.score or 0) for each in attempts})
        for attempt in attempts:
            placing = due[attempt] if round.is_scored else (None, None)
            if (attempt.place, attempt.points) != placing:
                yield f"{attempt} has {attempt.points} points, but should have {placing[1]}"


def _seat(commander: Commander) -> Member:
    return Member.objects.select_related("circle").get(commander=commander)
