import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from battles.management.arguments import read_number, stored_unit_types
from heroes_lib.numbers import WholeNumberField
from heroes_lib.progress import Progress
from heroes_lib.text import fold
from heroes_lib.tokens import new_token
from march.forecast.bots import BOTS, play_run
from rules.march import LEVELS, Band, Counts, History, Road, Status, Step
from rules.march.fights import army_of
from rules.war.grounds import FOUGHT_AS

MAX_COUNT = 100_000


class Command(BaseCommand):
    help = "Has a bot play runs of the March, and prints a line of JSON for each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--player", type=fold, choices=BOTS, required=True)
        parser.add_argument("--level", default="1", help="default: 1")
        parser.add_argument("--count", default="1", help="default: 1")
        parser.add_argument("--seed", help="a whole number, for the same runs again")
        parser.add_argument("--no-banners", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        level, count = (
            read_number(f"--{name}", WholeNumberField(min_value=1, max_value=most), options[name])
            for name, most in (("level", max(LEVELS)), ("count", MAX_COUNT))
        )
        seed = read_number("--seed", WholeNumberField(required=False), options["seed"])
        seed = new_token() if seed is None else seed
        units = [each.unit for each in stored_unit_types().values()]
        progress = Progress("runs", count)
        for number in range(count):
            road = Road.lay(f"{seed}/{number}", level, units, banners=not options["no_banners"])
            self.stdout.write(json.dumps(_line(play_run(BOTS[options["player"]], road))))
            self.stdout.flush()
            progress.reached(number + 1)


def _line(history: History) -> dict[str, Any]:
    march = history.march
    return {
        "won": march.status is Status.WON,
        "score": march.score,
        "level": march.road.level,
        "health": march.health,
        "banners": march.banners,
        "fights": [
            _fight(step, step.card) for step in history.steps if isinstance(step.card, Band)
        ],
    }


def _fight(step: Step, band: Band) -> dict[str, Any]:
    def written(counts: Counts) -> str:
        army = army_of(step.before.road.units, counts)
        return ",".join(f"{unit.key}={army.counts[unit]}" for unit in army.line + army.ranged)

    ground, ours, theirs = step.before.meeting(band, step.move.sent)
    return {
        "rules": FOUGHT_AS[ground],
        "value": band.value,
        "sent": written(ours),
        "band": written(theirs),
        "cost": step.cost,
    }
