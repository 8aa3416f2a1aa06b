"""However the server ends, it leaves no process behind."""

import os
import select
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from sandbox.harness.client import Client

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Finds processes through /proc")


def children_of(process):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_the_workers_end_with_the_server(site, name):
    with site.serve() as server, Client(server) as client, ExitStack() as stack:
        assert client.post("/cards/new/", {"winnable": "on"}).status == 302
        children = [os.pidfd_open(pid) for pid in children_of(server.process)]
        assert children
        for child in children:
            stack.callback(os.close, child)
        output = server.output

        server.process.send_signal(signal.Signals[name])
        if name == "SIGINT":
            # Ctrl+C goes to every process of the terminal's.
            for child in children:
                signal.pidfd_send_signal(child, signal.SIGINT)
        status = server.process.wait(30)

        for child in children:
            assert select.select([child], [], [], 30)[0], "A worker is still running."
        if name != "SIGKILL":
            assert (status, server.output) == (0, output)
