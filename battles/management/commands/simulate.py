import json
import time
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection

from armies.models import UnitType
from battles.management.arguments import read_army, read_number
from battles.management.simulation import ENGINES, simulate
from heroes_lib.numbers import WholeNumberField
from heroes_lib.progress import Progress
from heroes_lib.text import fold
from rules.war import BattleRules, Side

MAX_RUNS = 10_000_000


class Command(BaseCommand):
    help = "Fights many battles with the database's unit stats, and prints shares and means."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        army = "such as axe=10,archer=5; the melee order is as written"
        parser.add_argument("--rules", required=True, type=fold, choices=[*map(str, BattleRules)])
        parser.add_argument("--attacker", required=True, help=army)
        parser.add_argument("--defender", required=True, help=army)
        parser.add_argument("--runs", default="1000", help=f"at most {MAX_RUNS:,}")
        parser.add_argument("--seed", help="a whole number, to repeat a result")
        parser.add_argument("--engine", default="rules", type=fold, choices=list(ENGINES))
        parser.add_argument("--json", action="store_true", help="for programs")

    def handle(self, *args: Any, **options: Any) -> None:
        runs = read_number(
            "--runs", WholeNumberField(min_value=1, max_value=MAX_RUNS), options["runs"]
        )
        seed = read_number("--seed", WholeNumberField(required=False), options["seed"])
        if not connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        unit_types = UnitType.objects.by_key()
        attacker, defender = (read_army(f"--{side}", options[side], unit_types) for side in Side)

        began = time.perf_counter()
        tally = simulate(
            options["engine"],
            BattleRules(options["rules"]),
            (attacker, defender),
            runs,
            Random(seed),
            Progress("battles", runs).reached,
        )
        result: dict[str, Any] = {
            "runs": runs,
            "draws": tally.draws / runs,
            "rounds": tally.rounds / runs,
            "seconds": time.perf_counter() - began,
        }
        for side, army in zip(Side, (attacker, defender), strict=True):
            result[side] = {
                "wins": tally.wins[side] / runs,
                "fled": tally.flights[side] / runs,
                "survivors": {key: tally.survivors[side, key] / runs for key in army.order},
            }
        self.stdout.write(json.dumps(result) if options["json"] else _table(result))


def _table(result: dict[str, Any]) -> str:
    sides = [result[side] for side in Side]
    keys = dict.fromkeys(key for side in sides for key in side["survivors"])
    rows = [
        ("", "Attacker", "Defender"),
        ("Wins", *(f"{side['wins']:.1%}" for side in sides)),
        ("Flees", *(f"{side['fled']:.1%}" for side in sides)),
    ]
    for key in keys:
        means = (side["survivors"].get(key) for side in sides)
        rows.append(
            (f"Survivors: {key}", *("-" if mean is None else f"{mean:,.2f}" for mean in means))
        )
    width = max(len(row[0]) for row in rows)
    return "\n".join(
        [
            *(f"{row[0]:<{width}} {row[1]:>13} {row[2]:>13}" for row in rows),
            "",
            f"Draws {result['draws']:.1%}, {result['rounds']:.2f} rounds on average; "
            f"{result['runs']:,} battles in {result['seconds']:.2f} s.",
        ]
    )
