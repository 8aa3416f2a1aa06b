import re
from random import Random

import pytest

from battles.display.playback import Playback
from battles.display.report import Story
from battles.models import Party, Report
from rules.war import Army, BattleRules, Side, Unit, fight
from tests.rules.units import army

PARTIES = {Side.ATTACKER: Party("Ann", "A"), Side.DEFENDER: Party("Bob", "B")}


def report_of(rules, attacker, defender, seed=1):
    keys = {unit.key for each in (attacker, defender) for unit, _ in each.troops}
    names = {key: {"en": key.title()} for key in keys}
    battle = fight(BattleRules(rules), attacker, defender, Random(seed))
    return Report(BattleRules(rules), battle, PARTIES, names)


def fixed(count, damage, hp, armor=0):
    return Army.of({Unit(f"d{damage}hp{hp}", damage, damage, hp, armor): count})


def random_army(rng):
    units = [
        Unit(f"u{n}", n % 3, n % 3 + n % 5, hp=1 + n % 7, armor=n % 4, ranged=n % 6 == 0)
        for n in rng.sample(range(20), rng.choice([1, 2, 5, 20]))
    ]
    most = rng.choice([1, 4, 60, 300])
    return Army.of({unit: rng.randint(1, most) for unit in units})


def number(text):
    return int(text.replace(",", ""))


def on_their_feet(half):
    poses = re.findall(r'<g class="([^"]+)"', half.wing.figures)
    return sum("fall" not in pose for pose in poses)


@pytest.mark.parametrize("rules", BattleRules)
def test_any_battle_ends_on_the_numbers_of_its_report(rules):
    rng = Random(7)
    for seed in range(25):
        report = report_of(rules, random_army(rng), random_army(rng), seed)
        playback = Playback(report)

        assert playback.reason.endswith(".")
        for side, half in zip(Story(report).sides, playback.frames[-1].halves, strict=True):
            left = {troop.key: number(troop.living) for troop in half.troops}
            assert left == {troop.unit.key: troop.after for troop in side.troops}
            warriors = side.after.warriors
            totals = (side.damage, warriors) if playback.is_summed else (warriors, side.hp_left)
            assert (number(half.score.value), number(half.aside.value)) == totals
            assert half.won == side.won
            assert sum(map(bool, left.values())) <= on_their_feet(half) <= min(24, warriors)


def test_each_round_is_a_frame_with_that_rounds_standing():
    report = report_of("tactical", army(archer=40, axe=40), army(spear=9, sword=9, cavalry=60))

    frames = Playback(report).frames[1:-1]

    assert [frame.caption for frame in frames[:3]] == [
        "The volley: one arrow from every archer.",
        "Axe meets Spear.",
        "Sword strikes Archer unopposed.",
    ]
    assert [[number(half.score.value) for half in frame.halves] for frame in frames] == [
        [each.attacker.warriors, each.defender.warriors] for each in report.battle.rounds
    ]
    assert [bool(half.wing.arrows) for half in frames[0].halves] == [True, False]


def test_the_totals_grow_a_type_at_a_time_and_then_the_loser_is_halved():
    two_types = fixed(2, 1, 1).merge(fixed(3, 2, 1))

    frames = Playback(report_of("basic", two_types, fixed(7, 1, 2)), left=Side.DEFENDER).frames

    scores = [[half.score.value for half in frame.halves] for frame in frames]
    assert scores == [["0", "0"], ["7", "2"], ["7", "8"], ["7", "8"]]
    assert [on_their_feet(frame.halves[0]) for frame in frames] == [7, 7, 7, 3]


def test_a_million_warriors_and_a_lone_one_are_both_drawn():
    playback = Playback(report_of("basic", fixed(1_000_000, 1, 1), fixed(1, 2, 1)))

    assert playback.frames[0].legend == "A figure stands for about 50,000 warriors"
    assert [on_their_feet(half) for half in playback.frames[0].halves] == [20, 1]


@pytest.mark.parametrize(
    ("rules", "striker", "target", "example"),
    [
        ("tactical", "axe", "sword", "Axe 6 − armor 3 = 3, leaving 1 of 4"),
        ("tactical", "spear", "cavalry", "Spear 5 + bonus 5 − armor 2 = 8, a kill (7 HP)"),
        ("tactical", "archer", "axe", "Archer → Axe: 5 − armor 1 = 4, a kill (3 HP)"),
        ("armored", "cavalry", "spear", "Cavalry → Spear: 5 − armor 2 − bonus 1 = 2"),
        ("basic", "axe", "sword", "Axe 6, and all of it counts"),
    ],
)
def test_an_example_blow(rules, striker, target, example):
    frame = Playback(report_of(rules, army(**{striker: 9}), army(**{target: 9}))).frames[1]

    assert (frame.legend[:7], frame.halves[0].note) == ("Example", example)


@pytest.mark.parametrize(
    ("rules", "attacker", "defender", "reason"),
    [
        ("basic", army(axe=20), army(axe=60), "Numbers decided it: 60 against 20."),
        ("basic", army(axe=50), army(sword=55), "Harder blows decided it: 4.0 a warrior against 2"),
        ("basic", army(axe=50), army(axe=50), "Luck decided it"),
        ("basic", fixed(2, 3, 1), fixed(3, 2, 1), "Neither army found an edge."),
        ("armored", fixed(9, 3, 1), fixed(5, 2, 1, armor=3), "Armor decided it"),
        ("armored", army(cavalry=50), army(spear=50), "A speciality decided it"),
        ("tactical", army(archer=90), army(axe=40), "The volley decided it"),
        ("tactical", army(spear=90), army(cavalry=40), "The clash of Spear and Cavalry decided it"),
        ("tactical", fixed(2, 1, 9), fixed(2, 2, 3), "Staying power decided it: 18 hit points"),
    ],
)
def test_why_it_went_as_it_did(rules, attacker, defender, reason):
    assert Playback(report_of(rules, attacker, defender)).reason.startswith(reason)


@pytest.mark.parametrize(("defenders", "fate"), [(4, "wiped out"), (5, "fled")])
def test_only_the_living_flee(defenders, fate):
    report = report_of("tactical", fixed(4, 1, 9), fixed(defenders, 0, 1))

    assert Playback(report).frames[-1].halves[1].fate == fate
