from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from battles.management.arguments import read_army, read_number, stored_unit_types
from fronts.forecast.lords import Lord, mix_of
from fronts.management.written_plans import write_plan
from heroes_lib.numbers import WholeNumberField
from heroes_lib.text import fold
from rules.war import Army

MAX_COUNT = 100_000


class Command(BaseCommand):
    help = "Prints a lord's plans for a war of three fronts, a line of JSON each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", required=True, help="such as archer=20,axe=20")
        parser.add_argument("--count", default="1", help=f"at most {MAX_COUNT:,}")
        parser.add_argument("--seed", help="a whole number, to repeat a result")
        parser.add_argument("--lord", default=Lord.QUEEN, type=fold, choices=[*map(str, Lord)])

    def handle(self, *args: Any, **options: Any) -> None:
        count_field = WholeNumberField(min_value=1, max_value=MAX_COUNT)
        count = read_number("--count", count_field, options["count"])
        rng = Random(read_number("--seed", WholeNumberField(required=False), options["seed"]))
        army = Army.of(read_army("--host", options["host"], stored_unit_types()).counts)
        mix = mix_of(Lord(options["lord"]), army)
        for _ in range(count):
            self.stdout.write(write_plan(mix.draw(army, rng)))
