"""The bank's two servers, and the harm that is done to them."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from sandbox.harness.cluster import Cluster
from sandbox.harness.server import Server
from sandbox.harness.site import Site


class Branches:
    """One thread kills and restarts them, while the clients ask what is up."""

    def __init__(self, site: Site, stack: ExitStack) -> None:
        self._site, self._stack = site, stack
        self.servers = self._start(2)
        self.killed: list[Server] = []
        self.database_stops = 0
        self._database_back_at = 0.0

    @property
    def running(self) -> list[Server]:
        return [server for server in self.servers if server not in self.killed]

    def kill(self, count: int) -> None:
        """SIGKILL for the oldest server, or for both, and then a restart."""
        victims, spared = self.servers[:count], self.servers[count:]
        self.killed += victims
        for server in victims:
            server.kill()
        self.servers = spared + self._start(count)

    def crash_database(self, cluster: Cluster) -> None:
        self._database_back_at = float("inf")
        cluster.stop("immediate")
        cluster.start()
        self.database_stops += 1
        self._database_back_at = time.monotonic()

    def database_was_away_since(self, moment: float) -> bool:
        return moment < self._database_back_at

    @property
    def output(self) -> str:
        return "".join(server.output for server in self.killed + self.running)

    def _start(self, count: int) -> list[Server]:
        with ThreadPoolExecutor(count) as threads:
            starts = [self._site.serve() for _ in range(count)]
            return list(threads.map(self._stack.enter_context, starts))


@contextmanager
def open_branches(site: Site, rate_limits: str = "") -> Iterator[Branches]:
    # Forecasts only read, and would take most of the time.
    limits = f"attack=1000000/60, war=1000000/60, forecast=1/86400, {rate_limits}"
    site = site.configured(HEROES_RATE_LIMITS=limits)
    with ExitStack() as stack:
        yield Branches(site, stack)
