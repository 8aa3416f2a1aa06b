"""A PostgreSQL server of the tests' own, which they are free to stop."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

# PostgreSQL refuses to run as root.
_USER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def find_programs():
    """The folder that holds initdb, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self):
        options = f'-h 127.0.0.1 -p {self.port} -k "" -F'
        self._run("pg_ctl", "start", "--wait", "--log", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "fast")

    def _run(self, program, *arguments):
        subprocess.run(
            [find_programs() / program, "-D", "data", *arguments],
            cwd=self.folder,
            user=_USER,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="heroes-postgres-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
