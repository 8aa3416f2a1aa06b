"""A PostgreSQL server of our own, which we are free to stop."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

#: PostgreSQL and PgBouncer refuse to run as root.
USER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def find_programs() -> Path | None:
    """The folder that holds initdb, which Debian keeps off the PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    found = shutil.which("initdb") or max(debian, default=None)
    return Path(found).resolve().parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Cluster:
    def __init__(self, folder: Path) -> None:
        if not (programs := find_programs()):
            raise FileNotFoundError("PostgreSQL's initdb was not found.")
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self) -> None:
        # Without fsync, which guards only against a crash of the machine.
        options = f'-h 127.0.0.1 -p {self.port} -k "" -F'
        self._run("pg_ctl", "start", "--wait", "--timeout", "600", "--log", "log", "-o", options)

    def stop(self, mode: str = "fast") -> None:
        """An `immediate` stop is a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def _run(self, program: str, *arguments: str) -> None:
        subprocess.run(
            [self.programs / program, "-D", "data", *arguments],
            cwd=self.folder,
            user=USER,
            stdout=subprocess.DEVNULL,
            check=True,
        )


@contextmanager
def running_cluster() -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="heroes-postgres-") as folder:
        if USER:
            shutil.chown(folder, USER)
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop("immediate")
