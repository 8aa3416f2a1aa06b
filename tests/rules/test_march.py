from dataclasses import replace

import pytest

from rules.feats.march import of_run
from rules.march import SKIP, History, March, Move, Outcome, Road, Status
from rules.march.errors import IllegalMoveError, Obstacle
from rules.march.fights import melee_order
from rules.march.rewards import level_opened_by, points_for
from sandbox.default_units import DEFAULT_UNITS
from tests.march.positions import band, heart, play, position, recruits

EASY = [band(value, axe=1) for value in (4, 5, 6)]


def test_a_win_costs_nothing_and_scores_the_bands_value():
    after = play(position(band(7, axe=2)), "B7:axe")

    assert (after.health, after.score, after.companies) == (20, 7, (3, 3, 3, 3, 3))


def test_a_draw_counts_as_a_win():
    assert play(position(band(7, axe=3)), "B7:axe").score == 7


@pytest.mark.parametrize(
    ("ground", "enemies", "cost"), [("field", 4, 2), ("field", 6, 4), ("walls", 30, 7)]
)
def test_a_defeat_costs_the_missing_share_rounded_up_and_halves_nobody(ground, enemies, cost):
    after = play(position(band(7, ground, axe=enemies)), "B7:axe")

    assert (after.health, after.score, after.companies) == (20 - cost, 0, (3, 3, 3, 3, 3))


def test_sending_nobody_costs_the_whole_value():
    assert play(position(band(7, axe=1)), "B7").health == 13


def test_the_forest_kills_even_in_a_win():
    after = play(position(band(7, "forest", axe=1)), "B7:axe")

    assert (after.health, after.companies) == (20, (3, 2, 3, 3, 3))


def test_an_army_that_alone_fled_pays_the_whole_value():
    after = play(position(band(7, "forest", axe=7)), "B7:axe")

    assert (after.health, after.companies) == (13, (3, 0, 3, 3, 3))


def test_a_forest_defeat_without_flight_goes_by_the_hit_points_left():
    march = position(band(8, "forest", archer=1, axe=9), companies=(3, 0, 0, 0, 0))
    units = [replace(unit, hp=9) for unit in march.road.units]
    march = replace(march, road=replace(march.road, units=tuple(units)))

    assert march.outcome(march.table[0], {"archer"}) == Outcome(17, 87, 7, (0,) * 5)


def test_the_sturdiest_go_first_in_the_melee():
    assert [unit.key for unit in melee_order(DEFAULT_UNITS)] == ["cavalry", "spear", "sword", "axe"]


def test_a_company_fights_once_a_turn():
    march = play(position(*EASY), "B4:axe,spear")

    assert march.obstacle(Move.parse("B5:axe")) is Obstacle.NOT_READY
    assert march.ready == ("archer", "sword", "cavalry")
    assert len(play(march, "B5:sword B6:archer").ready) == 5


def test_recruits_found_a_company_again_and_stop_at_nine():
    march = position(recruits(2, "axe"), recruits(4, "sword"), companies=(3, 0, 3, 7, 3))

    assert "axe" not in march.ready
    assert play(march, "R2 R4").companies == (3, 2, 3, 9, 3)


def test_hearts_heal_up_to_twenty_but_not_two_in_a_row():
    march = position(heart(5), heart(8), recruits(2, "axe"), health=10)

    assert play(march, "H5 H8").health == 15
    assert play(march, "H5 R2 H8").health == 20


def test_the_card_left_keeps_first_place():
    march = position(*EASY, heart(5))

    assert play(march, "B4:axe B5:spear B6:sword").table == (heart(5), *march.deck[:3])


def test_a_skip_puts_the_table_under_the_deck():
    march = position(*EASY)
    after = march.play(SKIP)

    assert (after.table, after.deck) == (march.deck[:4], march.deck[4:] + march.table)


@pytest.mark.parametrize(
    ("march", "move", "obstacle"),
    [
        (position().play(SKIP), "skip", Obstacle.JUST_SKIPPED),
        (play(position(*EASY), "B4"), "skip", Obstacle.TURN_BEGUN),
        (position(deck=()), "skip", Obstacle.DECK_EMPTY),
        (position(turns=4), "skip", Obstacle.AT_THE_GATE),
        (position(), "B99", Obstacle.NOT_ON_TABLE),
        (position(*EASY), "B4:dragon", Obstacle.NOT_READY),
        (position(*EASY, offer=("ram",)), "B4", Obstacle.BANNER_FIRST),
        (position(*EASY, health=0), "B4", Obstacle.RUN_OVER),
    ],
)
def test_illegal_moves(march, move, obstacle):
    with pytest.raises(IllegalMoveError) as refusal:
        History(march).play(Move.parse(move))

    assert refusal.value.obstacle is obstacle


def test_the_fourth_turn_leaves_its_card_behind_and_leads_to_the_gate():
    march = play(position(*EASY, heart(5), turns=3, deck=()), "B4:axe B5:spear B6:sword")

    assert march.at_gate
    assert march.table == march.road.acts[0].gate


def test_a_gate_is_followed_by_a_banner_and_the_next_act():
    march = play(position(*EASY, turns=4), "B4:axe B5:spear B6:sword")
    second = march.road.acts[1]

    assert (march.offer, march.table) == (second.banners, second.deck[:4])
    assert play(march, second.banners[1]).banners == (second.banners[1],)


def test_the_third_gate_wins_and_adds_health_and_warriors():
    march = play(position(*EASY, turns=14), "B4:axe B5:spear B6")

    assert (march.status, march.score) == (Status.WON, 9 + 14 + 15)


def test_death_comes_at_once_even_on_the_last_card():
    march = play(position(*EASY, turns=14, health=6), "B4:axe B5:spear B6")

    assert (march.status, march.score) == (Status.LOST, 9)


def test_the_dice_depend_only_on_the_run_the_card_and_who_was_sent():
    march = March.start(Road.lay("dice", 1, DEFAULT_UNITS))
    enemy, sent = band(7, axe=9), ["axe", "spear"]
    later = replace(march, health=3, turns=2, taken=1)
    others = [
        march.outcome(replace(enemy, code="B8"), sent),
        replace(march, turns=5).outcome(enemy, sent),
        replace(march, road=replace(march.road, seed="other")).outcome(enemy, sent),
    ]

    assert later.outcome(enemy, sent[::-1]) == march.outcome(enemy, sent)
    assert march.outcome(enemy, sent) not in others


def test_the_dice_never_change():
    """Friends on one road, before and after an upgrade, must get the same fights."""
    march = March.start(Road.lay("dice", 1, DEFAULT_UNITS))
    enemies = [band(7, ground, archer=6, spear=5) for ground in ("field", "walls", "forest")]

    assert [march.outcome(enemy, march.ready)[:2] for enemy in enemies] == [
        (39, 29),
        (27, 16),
        (36, 11),
    ]


def test_a_stored_outcome_is_not_fought_again():
    history = History(position(band(7, axe=1))).play(
        Move.parse("B7:axe"), Outcome(1, 2, 4, (0, 1, 0, 0, 0))
    )

    assert (history.march.health, history.march.companies[1]) == (16, 2)


def test_a_history_names_its_costliest_turn():
    history = History(position(*EASY))
    assert history.costliest_turn == []

    for move in ["B4", "B5:axe", "B6", "skip:axe"]:
        history = history.play(Move.parse(move))

    assert [(str(step.move), step.cost) for step in history.costliest_turn] == [
        ("B4", 4),
        ("B5:axe", 0),
        ("B6", 6),
    ]
    assert history.steps[-1].move == SKIP
    assert History.replay(history.march.road, [(SKIP, None)]).march.just_skipped


@pytest.mark.parametrize(
    ("level", "moves", "feats"),
    [
        (10, "B4:axe", set()),
        (4, "B4:axe B5:spear B6:sword", {"three_gates", "undefeated"}),
        (5, "B4:axe B5:spear B6", {"three_gates", "veteran"}),
        (10, "B4:axe B5:spear B6", {"three_gates", "veteran", "end_of_the_road"}),
    ],
)
def test_feats(level, moves, feats):
    march = position(*EASY, turns=14)
    history = History(replace(march, road=replace(march.road, level=level)))
    for move in moves.split():
        history = history.play(Move.parse(move))

    assert of_run(history) == feats


def test_a_win_opens_the_next_level_and_a_higher_one_pays_more():
    assert [level_opened_by(won) for won in (0, 1, 10)] == [1, 2, 10]
    assert [points_for(level) for level in (1, 10)] == [10, 28]
