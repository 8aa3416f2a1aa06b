"""What can still be had, and what is logged, while the database fails."""

import sqlite3
import time
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial

from benchmarks.crowd.guests import Findings, client_at, repeating
from sandbox.harness.client import Client
from sandbox.harness.cluster import Cluster
from sandbox.harness.site import Site

_WRITERS = 64
_SECONDS_AWAY = 17
_MOST_LOG_BYTES = 100_000
#: Each page's status while SQLite is locked, and the seconds that it may take.
_WHILE_LOCKED = {
    "/healthz": (503, 5),
    "/static/art/cards.svg": (200, 1),
    "/battles/rules/": (200, 1),
    "/battles/simulator/?a.axe=14&d.archer=20": (200, 5),
}


def locked(site: Site) -> Findings:
    with site.serve() as server, ExitStack() as stack:
        reader, *writers = (stack.enter_context(client_at(server, n)) for n in range(_WRITERS + 1))
        with closing(sqlite3.connect(site.data_dir / "heroes.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            for writer in writers:
                writer.send("POST", "/cards/new/")
            for path, (expected, most) in _WHILE_LOCKED.items():
                began = time.perf_counter()
                status, seconds = reader.get(path).status, time.perf_counter() - began
                line = f"locked, with {_WRITERS} forms waiting: {path} {status} in {seconds:.2f} s"
                yield line, status == expected and seconds <= most
        answers = Counter(writer.receive().status for writer in writers)
        yield f"the forms' answers once it is unlocked: {dict(answers)}", set(answers) == {302}


def away(site: Site, cluster: Cluster) -> Findings:
    answers = Counter[int]()

    def ask(client: Client) -> None:
        answers.update([client.post("/cards/new/").status, client.get("/healthz").status])

    with site.serve() as server, ExitStack() as stack:
        clients = [stack.enter_context(client_at(server, n)) for n in range(16)]
        cluster.stop("immediate")
        try:
            with repeating([partial(ask, client) for client in clients]):
                time.sleep(_SECONDS_AWAY)
        finally:
            cluster.start()
        logged = len(server.output.encode())
        line = f"{_SECONDS_AWAY} s away: answers {dict(answers)}, {logged:,} bytes of log"
        yield line, set(answers) == {503} and logged <= _MOST_LOG_BYTES
        status = clients[0].post("/cards/new/").status
        yield f"the first form afterwards: {status}", status == 302
