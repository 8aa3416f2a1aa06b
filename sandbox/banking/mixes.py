"""How often each operation comes up."""

from collections.abc import Mapping
from dataclasses import dataclass

from sandbox.banking import circles, operations, wars
from sandbox.banking.forms import Operation

#: These lead to the same page whether or not the form counted.
ALWAYS_ACCEPTED = {
    operations.play_a_card,
    operations.fetch_the_wounded,
    wars.open_a_war,
    # The same plan sent again is a double tap. `lost_plans` checks that a seat takes only one.
    wars.seal_a_plan,
    wars.enter_the_tournament,
    wars.collect_prizes,
    circles.pick_a_round,
    circles.close_a_round,
    circles.visit_the_circle,
}


@dataclass(frozen=True)
class Mix:
    weights: Mapping[Operation, float]
    share_sent_twice: float


#: As on a real site, card moves are the most common by far. They are the cheapest, too.
LONG_RUN = Mix(
    {
        operations.play_a_card: 85,
        operations.recruit: 3.5,
        operations.split: 3.5,
        operations.merge: 3.5,
        operations.attack: 2,
        operations.attack_the_campaign: 0.4,
        operations.fetch_the_wounded: 1,
        wars.open_a_war: 0.3,
        wars.seal_a_plan: 0.6,
        wars.enter_the_tournament: 0.4,
        wars.collect_prizes: 0.1,
        circles.pick_a_round: 1.5,
        circles.play_a_round: 2,
        circles.close_a_round: 0.5,
        circles.visit_the_circle: 1.5,
    },
    1 / 5,
)
#: Gets to everything, and to every race, soon.
SHORT_RUN = Mix(
    dict.fromkeys(LONG_RUN.weights, 1)
    | {operations.play_a_card: 2, operations.fetch_the_wounded: 3, wars.seal_a_plan: 2}
    # The campaign refuses about two attacks in three.
    | {operations.attack_the_campaign: 4}
    | {circles.pick_a_round: 3, circles.play_a_round: 3, circles.close_a_round: 3},
    1 / 2,
)
