"""A `serve` process on a free loopback port."""

import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

_SECONDS_TO_START = 300
_SECONDS_TO_STOP = 20
_ANNOUNCEMENT = re.compile(r"(?:Serving|development server) at http://([^/]+):(\d+)/")


class StartError(Exception):
    """The server never began to serve. The message is what it printed."""


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    host: str
    port: int
    log: Path

    @property
    def output(self) -> str:
        """Both of its streams, so far."""
        return _read(self.log)

    @property
    def family(self) -> list[psutil.Process]:
        """It and its living descendants."""
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @property
    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.family)

    @property
    def megabytes(self) -> float:
        """Resident memory. What its processes share, such as libraries, counts in each."""
        return sum(each.memory_info().rss for each in self.family) / 1e6

    @property
    def threads(self) -> int:
        return sum(each.num_threads() for each in self.family)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(
    command: Sequence[str], environment: Mapping[str, str], folder: Path | None = None
) -> Iterator[Server]:
    """Runs the command, waits until it announces its address, and stops it afterwards."""
    with tempfile.TemporaryDirectory(prefix="heroes-log-") as log_folder:
        # A file, because a pipe that nobody reads would fill up and stall the server.
        log = Path(log_folder) / "server.log"
        with log.open("ab") as file:
            process = subprocess.Popen(
                command,
                env=environment,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        try:
            yield Server(process, *_await_address(process, log), log)
        finally:
            _stop(process)


def _await_address(process: subprocess.Popen[bytes], log: Path) -> tuple[str, int]:
    deadline = time.monotonic() + _SECONDS_TO_START
    while not (address := _ANNOUNCEMENT.search(_read(log))):
        if process.poll() is not None or time.monotonic() > deadline:
            raise StartError(_read(log))
        time.sleep(0.01)
    return address[1], int(address[2])


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(_SECONDS_TO_STOP)
    finally:
        process.kill()


def _read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")
