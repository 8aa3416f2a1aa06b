"""Card moves a second, by guests who never pause."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from benchmarks.crowd.guests import Findings, Guest, repeating, seated, watch
from sandbox.harness.server import Server
from sandbox.harness.site import Site

_SHARE_KEPT = 0.8
_GAIN_OF_TWO_PROCESSES = 1.7
_MOST_CPU_OF_A_CROWDED_MOVE = 1.1


@dataclass(frozen=True)
class Rate:
    moves: float
    server_cores: float
    client_cores: float
    threads: int

    def __str__(self) -> str:
        return (
            f"{self.moves:4.0f} moves/s; cores used: {self.server_cores:.2f} by the site, "
            f"{self.client_cores:.2f} by the clients; {self.threads} threads"
        )


def by_connections(site: Site, seconds: float) -> Findings:
    with site.serve() as server:
        few = _rate(server, 16, 16, seconds)
        yield f" 16 connections from  16 addresses: {few}", True
        for connections, addresses in ((140, 140), (500, 500), (500, 1)):
            rate = _rate(server, connections, addresses, seconds)
            share = rate.moves / few.moves
            line = f"{connections:3} connections from {addresses:3} addresses: {rate}; {share:.0%}"
            yield line, share >= _SHARE_KEPT


def cpu_of_a_move(site: Site, seconds: float) -> Findings:
    """Whole games, so that both figures hold the same share of endings."""
    costs = []
    with site.serve() as server:
        _cpu_of_games(server, 16, 16)
        for clients in (1, 16):
            costs.append(_cpu_of_games(server, clients, 16 * max(1, round(seconds))))
            line = f"{clients:2} at once: {1000 * costs[-1]:.1f} ms; {costs[-1] / costs[0]:.2f}×"
            yield line, costs[-1] <= _MOST_CPU_OF_A_CROWDED_MOVE * costs[0]


def by_processes(site: Site, seconds: float) -> Findings:
    with site.serve() as server:
        one = _rate(server, 32, 32, seconds)
    yield f"1 process:   {one}", True
    with site.serve("--processes", "2") as server:
        two = _rate(server, 32, 32, seconds)
    gain = two.moves / one.moves
    yield f"2 processes: {two}; {gain:.2f}×", gain >= _GAIN_OF_TWO_PROCESSES


def _cpu_of_games(server: Server, clients: int, games: int) -> float:
    with seated(server, games, games) as guests, ThreadPoolExecutor(clients) as threads:
        before = server.cpu_seconds
        list(threads.map(Guest.finish, guests))
        return (server.cpu_seconds - before) / sum(len(guest.moves) for guest in guests)


def _rate(server: Server, connections: int, addresses: int, seconds: float) -> Rate:
    with seated(server, connections, addresses) as guests, repeating([g.play for g in guests]):
        # Games are all new at first. Later, some of the requests are deals, which aren't counted.
        while sum(len(guest.moves) for guest in guests) < 100:
            time.sleep(0.1)
        site_before, clients_before = server.cpu_seconds, time.process_time()
        moves = len(watch(guests, seconds))
        spent = (server.cpu_seconds - site_before, time.process_time() - clients_before)
    return Rate(moves / seconds, spent[0] / seconds, spent[1] / seconds, server.threads)
