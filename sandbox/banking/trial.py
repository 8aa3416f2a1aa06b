"""A whole run: rounds of races, kills spread evenly through them, and the audit."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import connection

from fronts.models.tournament import Tournament
from sandbox.banking.audit import audit
from sandbox.banking.branches import Branches
from sandbox.banking.forms import Entry
from sandbox.banking.mixes import Mix
from sandbox.banking.race import Journal, race
from sandbox.banking.world import World, create_world
from sandbox.harness.client import Client
from sandbox.harness.cluster import Cluster

#: Each round has new commanders. Fair play reads a commander's battles of the last day, which
#: the site keeps to a few; with its limits lifted, each attack would be slower than the last.
OPERATIONS_A_ROUND = 1000
#: Of every ten kills, the last two come together.
_KILLS_A_CYCLE = 10
_SECONDS_TO_SETTLE = 60

Harm = Callable[[], None]


class Trial:
    def __init__(self, branches: Branches, mix: Mix, cluster: Cluster | None = None) -> None:
        self.branches, self._mix, self._cluster = branches, mix, cluster
        self.rounds: list[tuple[World, Journal]] = []
        self._began = time.perf_counter()

    @property
    def entries(self) -> list[Entry]:
        return [entry for _, journal in self.rounds for entry in journal.entries]

    def run(self, operations: int, kills: int, stops: int = 0) -> Iterator[str]:
        """Plays a round at each step, and says how far it has got and what it has found."""
        harms = self._plan(operations, kills, stops)
        for done in range(0, operations, OPERATIONS_A_ROUND):
            size = min(OPERATIONS_A_ROUND, operations - done)
            due = [(at - done, harm) for at, harm in harms if done <= at < done + size]
            self._play_round(size, due)
            faults = _faults_in(*self.rounds[-1])
            yield "\n  ".join([f"{self._progress()}, {len(faults)} new faults", *faults[:3]])

    def faults(self) -> list[str]:
        """Audits every round again, as a later crash might have lost something."""
        return [fault for each in self.rounds for fault in _faults_in(*each)]

    def summary(self) -> str:
        heads = ("forms", "sent twice", "accepted", "unanswered")
        lines = [self._progress(), f"{'':22}" + "".join(f"{head:>12}" for head in heads)]
        entries = self.entries
        groups = {
            operation.__name__: [entry for entry in entries if entry.operation is operation]
            for operation in self._mix.weights
        }
        for name, group in (groups | {"all": entries}).items():
            figures = (
                len(group),
                sum(entry.copies_sent > 1 for entry in group),
                sum(bool(entry.redirects) for entry in group),
                sum(entry.unanswered for entry in group),
            )
            lines.append(f"{name:22}" + "".join(f"{figure:12,}" for figure in figures))
        return "\n".join(lines)

    def _plan(self, operations: int, kills: int, stops: int) -> list[tuple[int, Harm]]:
        """Each harm, with the number of the operation that it comes after."""
        cycles, rest = divmod(kills, _KILLS_A_CYCLE)
        sizes = ([1] * (_KILLS_A_CYCLE - 2) + [2]) * cycles + [1] * rest
        plan: list[tuple[int, Harm]] = [
            (int(operations * (number + 0.3) / len(sizes)), partial(self.branches.kill, size))
            for number, size in enumerate(sizes)
        ]
        if self._cluster:
            crash = partial(self.branches.crash_database, self._cluster)
            plan += [(int(operations * (number + 0.55) / stops), crash) for number in range(stops)]
        return sorted(plan, key=lambda planned: planned[0])

    def _play_round(self, operations: int, harms: list[tuple[int, Harm]]) -> None:
        world, journal, over = create_world(), Journal(), threading.Event()
        self.rounds.append((world, journal))

        def do_harm() -> None:
            for after, harm in harms:
                while len(journal.entries) < after:
                    if over.wait(0.01):
                        return
                harm()

        with ThreadPoolExecutor(1) as thread:
            harming = thread.submit(do_harm)
            try:
                race(world, self.branches, operations, self._mix, journal)
            finally:
                over.set()
        harming.result()
        # It may have been open when the database was stopped.
        connection.close()
        self._await_settling()

    def _await_settling(self) -> None:
        """A visitor makes the site take up any tournament that a kill cut short."""
        deadline = time.monotonic() + _SECONDS_TO_SETTLE
        with Client(self.branches.running[0]) as visitor:
            while Tournament.objects.due().exists() and time.monotonic() < deadline:
                visitor.get("/battles/wars/")
                time.sleep(0.1)

    def _progress(self) -> str:
        return (
            f"{connection.display_name}: {len(self.entries):,} operations, "
            f"{len(self.branches.killed)} kills and {self.branches.database_stops} stops "
            f"in {time.perf_counter() - self._began:.0f} s"
        )


def _faults_in(world: World, journal: Journal) -> list[str]:
    return audit(world, journal) + journal.errors
