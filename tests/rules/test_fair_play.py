from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import pytest

from rules.war import Side
from rules.war.fair_play import Barrier, Defence, FairPlay, Reason
from rules.war.matching import mismatch
from rules.war.rating import is_rated
from rules.war.scales import Scale

NOW = datetime(2031, 3, 14, 12, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
FAIR_PLAY = FairPlay(
    DAY,
    attacks_per_period=2,
    lost_defences_for_shield=2,
    shields_last_army=True,
    newcomer_shield=DAY,
)


@dataclass
class Player:
    pk: int = 2
    is_computer: bool = False
    shielded_until: datetime | None = None
    newcomer_since: datetime | None = None
    newcomer_until: datetime | None = None


def hours_ago(*hours):
    return [NOW - each * HOUR for each in hours]


@pytest.mark.parametrize(
    ("defender", "attacks", "barrier"),
    [
        (Player(), [1], None),
        (Player(pk=1), [], Barrier(Reason.OWN_ARMY)),
        (Player(is_computer=True, newcomer_since=NOW), [1, 2, 3], None),
        (Player(), [1, 4], Barrier(Reason.ATTACK_LIMIT, NOW + 20 * HOUR)),
        (Player(shielded_until=NOW), [], None),
        (Player(shielded_until=NOW + HOUR), [], Barrier(Reason.SHIELD, NOW + HOUR)),
        (Player(shielded_until=NOW + HOUR), [1, 4], Barrier(Reason.ATTACK_LIMIT, NOW + 20 * HOUR)),
        (Player(newcomer_since=NOW), [1, 4], Barrier(Reason.NEWCOMER_SHIELD, NOW + DAY)),
    ],
)
def test_the_barrier_that_lasts_longest_is_named(defender, attacks, barrier):
    assert FAIR_PLAY.barrier(Player(pk=1), defender, hours_ago(*attacks), NOW) == barrier


def test_computers_never_attack_and_nobody_does_while_battles_are_off():
    off = replace(FAIR_PLAY, battles_are_on=False)

    assert (
        off.barrier(Player(1, is_computer=True), Player(), [], NOW).reason
        is Reason.COMPUTER_ATTACKER
    )
    assert off.barrier(Player(1), Player(), [], NOW).reason is Reason.BATTLES_OFF


def test_only_a_player_has_a_shield():
    assert FAIR_PLAY.shield(Player(newcomer_since=NOW), NOW).until == NOW + DAY
    assert FAIR_PLAY.shield(Player(is_computer=True, newcomer_since=NOW), NOW) is None


@pytest.mark.parametrize(
    ("lost", "ends"),
    [([True], None), ([True, False, True], NOW + 22 * HOUR), ([False, True, True], None)],
)
def test_enough_lost_defences_shield_until_the_first_is_a_period_old(lost, ends):
    defences = [Defence(NOW - age * HOUR, each, dead=1) for age, each in enumerate(lost)]

    assert FAIR_PLAY.shield_after(defences, [10, 10], destroyed=False, wealth=1) == ends


@pytest.mark.parametrize(
    ("dead", "armies_left", "ends"), [(25, [100], NOW + DAY), (24, [100], None), (25, [9, 9], None)]
)
def test_the_last_army_is_shielded_after_real_losses(dead, armies_left, ends):
    assert (
        FAIR_PLAY.shield_after([Defence(NOW, True, dead)], armies_left, destroyed=True, wealth=1)
        == ends
    )


def test_a_repeated_result_is_unrated():
    assert is_rated(Side.ATTACKER, [Side.DEFENDER, None])
    assert not is_rated(None, [Side.DEFENDER, None])


def test_a_mismatch_is_the_same_from_either_side():
    assert mismatch(50, 100) == mismatch(100, 50) == 2


@pytest.mark.parametrize(
    ("harm", "ends"), [(0, None), (25, None), (75, NOW + 12 * HOUR), (500, NOW + 23 * HOUR)]
)
def test_a_shield_follows_the_price_of_the_periods_losses(harm, ends):
    fair_play = replace(FAIR_PLAY, harm_scale=Scale(5, 25))
    defences = [Defence(when, True, 1, harm) for when in hours_ago(0, 1)]

    assert fair_play.shield_after(defences, [9, 9], destroyed=False, wealth=1000) == ends


def test_harm_alone_raises_no_shield_that_the_release_would_not():
    fair_play = replace(FAIR_PLAY, harm_scale=Scale(5, 25))

    assert not fair_play.shield_after(
        [Defence(NOW, True, 50, 500)], [50], destroyed=False, wealth=1000
    )


def test_a_newcomers_shield_once_given_outlasts_the_setting_but_not_an_attack():
    off = replace(FAIR_PLAY, newcomer_shield=timedelta())

    assert off.shield(Player(newcomer_since=NOW, newcomer_until=NOW + DAY), NOW).until == NOW + DAY
    assert off.shield(Player(newcomer_since=NOW + HOUR), NOW) is None
    assert off.shield(Player(newcomer_until=NOW + DAY), NOW) is None
