"""Guests who play cards without a pause, and the means to run many clients for a while."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from sandbox.harness.client import Client, Response
from sandbox.harness.server import Server

_MOVE = re.compile(r'name="move" value="((?!skip)[^"]+)"')

#: Lines to print, each with whether it meets its target.
Findings = Iterator[tuple[str, bool]]


def client_at(server: Server, number: int, cookies: dict[str, str] | None = None) -> Client:
    """A client whose requests say, as a proxy would, that they come from address `number`."""
    return Client(server, cookies, {"X-Forwarded-For": f"198.18.{number // 256}.{number % 256}"})


@dataclass
class Guest:
    client: Client
    rng: Random = field(default_factory=Random)
    #: When each move was answered, and how long it took.
    moves: list[tuple[float, float]] = field(default_factory=list)
    table: Response | None = None

    def deal(self) -> None:
        self._expect(302, self.client.post("/cards/new/", {"rules": "donsol"}))
        self.table = self._expect(200, self.client.get("/cards/"))

    def legal_moves(self) -> list[str]:
        return _MOVE.findall(self.table.text) if self.table else []

    def stamp(self) -> dict[str, str]:
        assert self.table
        return {name: self.table.field(name) for name in ("game", "step")}

    def play(self) -> None:
        """One move, sent as htmx sends it, or a new deal."""
        if not (moves := self.legal_moves()):
            return self.deal()
        form = {**self.stamp(), "move": self.rng.choice(moves)}
        began = time.perf_counter()
        self.table = self._expect(200, self.client.post("/cards/", form, {"HX-Request": "true"}))
        self.moves.append((ended := time.perf_counter(), ended - began))
        if self.table.field("step") == form["step"]:
            raise RuntimeError(f"The move {form} was not played.")
        return None

    def finish(self) -> None:
        while self.legal_moves():
            self.play()

    def play_unhurried(self, seconds: float) -> None:
        """With a pause of about so long before each move."""
        time.sleep(self.rng.uniform(0, 2 * seconds))
        self.play()

    def _expect(self, status: int, response: Response) -> Response:
        if response.status != status:
            raise RuntimeError(f"A guest was answered {response.status}.")
        return response


@contextmanager
def repeating(actions: Sequence[Callable[[], object]]) -> Iterator[None]:
    """Each action is repeated in a thread of its own until the block ends. Errors are raised."""
    over = threading.Event()

    def repeat(action: Callable[[], object]) -> None:
        while not over.is_set():
            action()

    with ThreadPoolExecutor(len(actions) or 1) as threads:
        running = [threads.submit(repeat, action) for action in actions]
        try:
            yield
        finally:
            over.set()
    for each in running:
        each.result()


@contextmanager
def seated(server: Server, count: int, addresses: int) -> Iterator[list[Guest]]:
    """So many guests, each with a connection, and a game dealt."""
    guests = [Guest(client_at(server, n % addresses), Random(n)) for n in range(count)]
    try:
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(Guest.deal, guests))
        yield guests
    finally:
        for guest in guests:
            guest.client.close()


def watch(guests: Sequence[Guest], seconds: float) -> list[float]:
    """The times of the moves that are answered in the next so many seconds."""
    began = time.perf_counter()
    time.sleep(seconds)
    return [wait for guest in guests for at, wait in guest.moves if 0 <= at - began <= seconds]


def own_moves(guest: Guest, seconds: float) -> list[float]:
    """The times of one player's moves, beside whatever else is going on."""
    with repeating([lambda: guest.play_unhurried(0.02)]):
        return watch([guest], seconds)
