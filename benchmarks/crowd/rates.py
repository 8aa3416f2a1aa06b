"""Card moves a second, by guests who never pause."""

import time
from dataclasses import dataclass

from benchmarks.crowd.guests import Findings, repeating, seated, watch
from sandbox.harness.server import Server
from sandbox.harness.site import Site

_SHARE_KEPT = 0.8
_GAIN_OF_TWO_PROCESSES = 1.6


@dataclass(frozen=True)
class Rate:
    moves: float
    server_cores: float
    client_cores: float

    def __str__(self) -> str:
        return (
            f"{self.moves:4.0f} moves/s; cores used: {self.server_cores:.2f} by the site, "
            f"{self.client_cores:.2f} by the clients"
        )


def by_connections(site: Site, seconds: float) -> Findings:
    with site.serve() as server:
        few = _rate(server, 16, 16, seconds)
        yield f" 16 connections from  16 addresses: {few}", True
        for connections, addresses in ((64, 64), (140, 140), (200, 200), (500, 500), (500, 1)):
            rate = _rate(server, connections, addresses, seconds)
            share = rate.moves / few.moves
            line = f"{connections:3} connections from {addresses:3} addresses: {rate}; {share:.0%}"
            yield line, share >= _SHARE_KEPT


def by_processes(site: Site, seconds: float) -> Findings:
    with site.serve() as server:
        one = _rate(server, 32, 32, seconds)
    yield f"1 process:   {one}", True
    with site.serve("--processes", "2") as server:
        two = _rate(server, 32, 32, seconds)
    gain = two.moves / one.moves
    yield f"2 processes: {two}; {gain:.2f}×", gain >= _GAIN_OF_TWO_PROCESSES


def _rate(server: Server, connections: int, addresses: int, seconds: float) -> Rate:
    with seated(server, connections, addresses) as guests, repeating([g.play for g in guests]):
        # Games are all new at first. Later, some of the requests are deals, which aren't counted.
        while sum(len(guest.moves) for guest in guests) < 100:
            time.sleep(0.1)
        site_before, clients_before = server.cpu_seconds, time.process_time()
        moves = len(watch(guests, seconds))
        spent = (server.cpu_seconds - site_before, time.process_time() - clients_before)
    return Rate(moves / seconds, spent[0] / seconds, spent[1] / seconds)
