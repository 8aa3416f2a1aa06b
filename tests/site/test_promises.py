"""A program that follows the last release's manual keeps working. Add to these at each release."""

import shlex
from importlib import import_module

import pytest
from django.core.management import get_commands, load_command_class

from heroes_lib.moments import today
from tests.factories import ArmyFactory

ADDRESSES = """/ /cards/ /cards/new/ /cards/daily/ /cards/daily/{day}/ /cards/puzzles/
/armies/ /armies/{army}/ /armies/{army}/split/ /armies/compare/ /armies/merge/ /battles/
/battles/attack/{target}/ /battles/reports/ /battles/rankings/ /battles/wars/ /battles/simulator/
/march/ /march/new/ /march/daily/ /circles/ /circles/new/
/accounts/signup/ /accounts/login/ /admin/ /healthz"""
#: In brackets is what may be left out.
COMMANDS = """
serve [--host :: --port 0 --processes 2 --backup-every 24 --keep 30]
backup [folder/ --keep 7]
restore backup.sqlite3
import_sqlite backup.sqlite3
replay -
solve - [--seconds 2]
autoplay -
puzzles [--rules battle --count 2 --seed 1 --grade 1]
simulate --rules basic --attacker axe=1 --defender axe=1 [--runs 9 --seed 1 --engine rules --json]
plan_war --host axe=20 [--count 2 --seed 1 --lord queen]
march --player greedy [--level 2 --count 2 --seed 1 --no-banners]
simulate_war --first '{"basic": "axe=1"}' --second '{"basic": "axe=1"}' [--runs 9 --seed 1]
"""
NAMES = {
    "rules.cards": """BATTLE DONSOL RULE_SETS SCOUNDREL SKIP Bar Card Effect Event Game Move Role
        RuleSet Score Status Suit Weapon parse_deck parse_move parse_moves write""",
    "rules.cards.solver": "Solution solve winnable_deal",
    "rules.cards.coach": "Advice Reason View advise autoplay chance_before_deal",
    "rules.cards.review": "BadLuck Mistake Review review",
    "rules.cards.history": "History",
    "rules.cards.errors": "BadDeckError IllegalMoveError MalformedError",
    "rules.errors": "RuleError",
    "rules.war": """MAX_WARRIORS Army Battle BattleRules Fate Phase Round Side Speciality Standing
        Strike Totals Unit Verdict fight""",
    "rules.war.errors": """ArmyTooLargeError BadCountError BadOrderError EmptyArmyError
        ImpossibleStatError NobodyLeavesError NobodyStaysError NotEnoughWarriorsError""",
    "rules.war.fronts": "UnevenPlanError",
    "battles.forecast": "Forecast Losses Prospect affordable_runs forecast",
}


def test_the_addresses_open(commander, owner):
    army, target = commander.armies.first().pk, ArmyFactory().pk
    paths = ADDRESSES.format(army=army, target=target, day=today()).split()
    assert [path for path in paths if owner.get(path, follow=True).status_code != 200] == []


@pytest.mark.parametrize("line", COMMANDS.strip().splitlines(), ids=lambda line: line.split()[0])
def test_a_command_takes_its_arguments(line):
    name, *required = shlex.split(line.partition("[")[0])
    optional = line.partition("[")[2].rstrip("]").split()
    parser = load_command_class(get_commands()[name], name).create_parser("heroes", name)
    assert parser.parse_args(required + optional) != parser.parse_args(required) or not optional


@pytest.mark.parametrize("module", NAMES)
def test_the_names_can_be_imported(module):
    assert set(NAMES[module].split()) - set(dir(import_module(module))) == set()
