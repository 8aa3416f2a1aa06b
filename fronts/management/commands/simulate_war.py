import json
from argparse import ArgumentParser
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError

from armies.display.refusals import explain
from battles.forecast.engine import seeded
from battles.management.arguments import read_number, stored_unit_types
from fronts.forecast.plans import Plans
from fronts.forecast.referee import Referee
from fronts.management.written_plans import read_plan
from heroes_lib.numbers import WholeNumberField
from heroes_lib.progress import Progress
from rules.errors import RuleError
from rules.war import Army
from rules.war.fronts import Plan

MAX_RUNS = 10_000_000
_BATCH = 2_000


class Command(BaseCommand):
    help = "Fights many wars of three fronts between two plans, and prints the shares won."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--first", required=True, help="a line as plan_war prints it")
        parser.add_argument("--second", required=True, help="another, for the same army")
        parser.add_argument("--runs", default="1000", help=f"at most {MAX_RUNS:,}")
        parser.add_argument("--seed", help="a whole number, to repeat a result")

    def handle(self, *args: Any, **options: Any) -> None:
        runs_field = WholeNumberField(min_value=1, max_value=MAX_RUNS)
        runs = read_number("--runs", runs_field, options["runs"])
        seed = read_number("--seed", WholeNumberField(required=False), options["seed"])
        known = stored_unit_types()
        first, second = (read_plan(f"--{key}", options[key], known) for key in ("first", "second"))
        plans = Plans.of(_shared_army(first, second), [first, second])

        referee, progress = Referee(plans.units, seeded(seed)), Progress("wars", runs)
        tally = np.zeros(3, dtype=np.int64)
        for done in range(0, runs, _BATCH):
            rows = np.zeros(min(_BATCH, runs - done), dtype=np.int64)
            tally += np.bincount(1 + referee.fight(plans[rows], plans[rows + 1]), minlength=3)
            progress.reached(done + len(rows))
        lost, drawn, won = (tally / runs).tolist()
        self.stdout.write(json.dumps({"first": won, "second": lost, "draws": drawn}))


def _shared_army(first: Plan, second: Plan) -> Army:
    try:
        army = first.whole
    except RuleError as error:
        raise CommandError(f"--first: {explain(error)}") from None
    if mismatches := second.mismatches(army):
        differences = "; ".join(
            f"{each.unit_key}: {each.available:,} in --first, {each.placed:,} in --second"
            for each in mismatches
        )
        raise CommandError(f"Both plans must split the same army. {differences}.")
    return army
