"""The road that a run took, turn by turn."""

from typing import NamedTuple

from march.display.cards import Face, face_of
from march.display.words import BANNERS, KEEPERS, Named
from march.models import Run
from rules.march import TURNS_PER_ACT


class Mark(NamedTuple):
    face: Face
    #: The health that it took.
    cost: int


class Turn(NamedTuple):
    #: Empty for a turn that was never reached.
    marks: list[Mark]
    health: int
    is_costliest: bool


class Stage(NamedTuple):
    keeper: Named
    banner: Named | None
    turns: list[Turn]


def road_of(run: Run) -> list[Stage]:
    """For `march/_road.html`, which fits half a phone's width."""
    history, road = run.history, run.setup.road
    costliest = history.costliest_turn
    turns = [
        Turn(
            [Mark(face_of(run.setup, step.card), step.cost) for step in steps if step.card],
            max(steps[-1].after.health, 0),
            steps == costliest,
        )
        for steps in history.turns
    ]
    turns += [Turn([], 0, False)] * (TURNS_PER_ACT * len(road.acts))
    return [
        Stage(
            Named(act.keeper, KEEPERS[act.keeper], ""),
            next((BANNERS[key] for key in history.march.banners if key in act.banners), None),
            turns[number * TURNS_PER_ACT :][:TURNS_PER_ACT],
        )
        for number, act in enumerate(road.acts)
        if number <= history.march.act_number
    ]
