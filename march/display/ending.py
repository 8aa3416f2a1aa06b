"""What a finished run tells its player."""

from dataclasses import replace
from typing import Any, NamedTuple

from accounts.models import Player
from heroes_lib.moments import today
from march.display.cards import Face, face_of, where_of
from march.display.road import road_of
from march.display.sharing import share
from march.forecast.planner import planner
from march.models import Run
from march.queries import open_level, own_bests, place_of, rivals_of
from rules.march import SKIP, History, Status, Step
from rules.march.history import cost_of_steps

_MOST_RIVALS = 3


class Deed(NamedTuple):
    face: Face
    #: The key and the name of each company sent.
    sent: list[tuple[str, str]]
    cost: int


class Lesson(NamedTuple):
    """The turn that cost most, as it was played and as the planner plays it with the same dice."""

    title: str
    yours: list[Deed]
    cost: int
    planned: list[Deed]
    planned_cost: int
    planner_falls: bool
    would_skip: bool


def show_ending(run: Run, player: Player, site: str, rival: Run | None) -> dict[str, Any]:
    history = run.history
    last = history.steps[-1].card if history.march.status is Status.LOST else None
    context = {
        "killer": last and face_of(run.setup, last),
        "warriors": sum(history.march.companies),
        "shared": share(run, site),
    }
    if run.origin == Run.Origin.ROUND:
        return context
    highest = open_level(player)
    is_own = run.origin == Run.Origin.OWN
    return context | {
        "road": road_of(run),
        "lesson": lesson_of(run),
        "next_level": min(run.level + run.won, highest) if is_own else highest,
        "is_record": run.won and is_own and own_bests(player)[run.level] == run,
        "place": place_of(run),
        "could_take_place": run.day == today() and run.first_attempt and not run.commander_id,
        "rivals": [
            (each, each.belongs_to(player), road_of(each))
            for each in rivals_of(run, _MOST_RIVALS, rival)
        ],
    }


def lesson_of(run: Run) -> Lesson | None:
    if not (yours := run.history.costliest_turn):
        return None
    start = yours[0].before
    planned = History(replace(start, just_skipped=True))
    while planned.march.turns == start.turns and planned.march.status is Status.PLAYING:
        planned = planned.play(planner(planned.march))
    return Lesson(
        where_of(start),
        [_deed(run, step) for step in yours],
        cost_of_steps(yours),
        [_deed(run, step) for step in planned.steps],
        cost_of_steps(planned.steps),
        planned.march.status is Status.LOST,
        planner(start) == SKIP,
    )


def _deed(run: Run, step: Step) -> Deed:
    assert step.card
    keys = [unit.key for unit in run.setup.road.units if unit.key in step.move.sent]
    sent = [(key, run.setup.name_of(key)) for key in keys]
    return Deed(face_of(run.setup, step.card), sent, step.cost)
