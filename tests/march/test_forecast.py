import json
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from march.forecast.bots import BOTS, greedy, play_run
from march.forecast.odds import choices, odds_against
from march.forecast.planner import planner
from rules.march import BANNERS, SKIP, March, Move, Road, Status, Step
from rules.war import Unit
from sandbox.default_units import DEFAULT_UNITS
from tests.march.positions import band, heart, position


@pytest.mark.parametrize(
    ("enemy", "sent", "banners"),
    [
        (band(9, archer=4, axe=4), "axe,spear", ()),
        (band(7, "walls", spear=5, cavalry=5), "axe,spear", ()),
        (band(8, "forest", archer=7, axe=9), "archer,spear,sword", ()),
        (band(8, "forest", axe=13), "spear", ("duel",)),
        (band(12, "walls", sword=14), "axe,sword", ("ram", "shield_wall")),
    ],
)
def test_the_odds_agree_with_real_fights(enemy, sent, banners, monkeypatch):
    march = March.start(Road.lay("a", 1, DEFAULT_UNITS))
    march = replace(march, table=(enemy,), companies=(3, 4, 4, 3, 5), banners=banners)
    move, runs = Move.parse(f"{enemy.code}:{sent}"), 600
    steps = [
        Step.take(replace(march, road=replace(march.road, seed=str(seed))), move)
        for seed in range(runs)
    ]
    shown, row = odds_against(march, enemy), choices(DEFAULT_UNITS).index(move.sent)
    monkeypatch.setattr("march.forecast.odds.EXTRA_TRIALS", 40_000)
    odds = odds_against(march, enemy)

    costs = np.bincount([step.cost for step in steps], minlength=enemy.value + 1) / runs
    assert odds.costs[row].max() < 0.9
    assert odds.costs[row].cumsum() == pytest.approx(costs.cumsum(), abs=0.07)
    dead = np.mean([step.outcome.dead for step in steps], axis=0)
    assert odds.dead[row] == pytest.approx(dead, abs=0.15)
    assert shown.wins[row] == pytest.approx(costs[0], abs=0.07)
    assert shown.mean_costs[row] == pytest.approx(odds.mean_costs[row], abs=0.4)


def test_the_planner_saves_a_company_that_greedy_spends():
    gate = band(4, axe=8), band(12, axe=9), band(5, axe=99)
    march = replace(position(turns=4, deck=(), companies=(9, 3, 0, 0, 0)), table=gate)

    def health_after(bot):
        after = march
        for _ in range(3):
            after = after.play(bot(after))
        return after.health

    assert greedy(march) == Move.parse("B4:archer")
    assert (health_after(greedy), health_after(planner)) == (20 - 8 - 5, 20 - 3 - 5)


def test_the_planner_skips_a_hopeless_turn():
    assert planner(position(*(band(value, axe=40) for value in (8, 9, 10, 12)))) == SKIP


def test_the_planner_does_not_see_the_deck_or_the_dice():
    march = March.start(Road.lay("a", 1, DEFAULT_UNITS))
    cards = band(4, axe=4), band(7, "forest", axe=9), band(9, spear=7), heart(5)
    march = replace(march, table=cards)
    other = replace(march, deck=march.deck[::-1], road=replace(march.road, seed="b"))

    assert planner(march) == planner(other)


@pytest.mark.parametrize("units", [DEFAULT_UNITS, [Unit("a", 0, 0, hp=1, ranged=True)]])
def test_the_planner_plays_legally_under_every_banner_at_once(units):
    road = Road.lay("a", 1, units, banners=False)
    march = replace(March.start(road), banners=tuple(BANNERS), health=8)
    while march.turns < 2 and march.status is Status.PLAYING:
        march = march.play(planner(march))

    assert march.turns == 2


@pytest.mark.full
def test_the_bots_rank_as_they_should():
    wins = {
        name: sum(
            play_run(bot, Road.lay(str(seed), 4, DEFAULT_UNITS)).march.status is Status.WON
            for seed in range(20)
        )
        for name, bot in BOTS.items()
    }

    assert wins["random"] == 0
    assert wins["greedy"] < 10 < 16 < wins["planner"]


@pytest.mark.django_db
def test_the_command_prints_a_line_for_each_run_and_repeats_with_a_seed(capsys):
    def printed(*more):
        call_command("march", "--player", "Random", "--level", "2", "--count", "3", *more)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    lines = printed("--seed", "0")
    fights = [fight for line in lines for fight in line["fights"]]

    assert lines == printed("--seed", "0") != printed("--seed", "1")
    assert [(line["won"], bool(line["banners"])) for line in lines] == [(False, True)] * 3
    assert {fight["rules"] for fight in fights} == {"basic", "armored", "tactical"}
    assert all(0 <= fight["cost"] <= fight["value"] and "=" in fight["band"] for fight in fights)
    assert not any(line["banners"] for line in printed("--no-banners"))


@pytest.mark.parametrize("flag", ["--level=11", "--count=0", "--seed=x"])
def test_the_command_names_a_bad_number(flag):
    with pytest.raises(CommandError, match=flag.partition("=")[0]):
        call_command("march", "--player=greedy", flag)
