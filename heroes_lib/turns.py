"""A fair queue in front of Django: clients take turns, however many requests each has sent.

A web server answers in order of arrival, so one client with a hundred connections makes everyone
else wait for a hundred answers. Here addresses take turns, and so do the sessions of an address.
A request that waits holds no thread.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

logger = logging.getLogger(__name__)

#: Python runs one thread at a time, so more turns at once would only slow each request down.
#: An address has one of them at most.
TURNS = 2
#: A request that takes longer is waiting for something, so the next one starts beside it.
TURN_SECONDS = 0.1
#: Each kind has its own threads, so forms that wait for a locked database hold up no page, and a
#: class whose passwords are being hashed holds up no move.
THREADS = {"file": 2, "page": 10, "form": 10, "password": 2}
#: Slow requests outstay their turns, but no address or session can hold every thread of a kind.
THREADS_OF_AN_ADDRESS = {"file": 1, "page": 8, "form": 8, "password": 1}
THREADS_OF_A_SESSION = 2


class Client(NamedTuple):
    address: Hashable
    #: Anyone can make up a cookie, so it only divides the address's share.
    session: Hashable


@dataclass(eq=False)
class Request:
    client: Client
    kind: str
    answer: Callable[[], None]
    turn_ends: float = 0


_answering = threading.local()


def current_client() -> Client:
    """Whose request this thread is answering. Any other thread is a client by itself."""
    return getattr(_answering, "client", None) or Client(threading.get_ident(), None)


class FairQueue:
    """Starts its threads as they are needed."""

    def __init__(self) -> None:
        #: By address and kind, and then by client, each in the order of their next turns.
        self._waiting: dict[tuple[Hashable, str], dict[Client, deque[Request]]] = {}
        self._running: list[Request] = []
        self._threads = 0
        self._changed = threading.Condition()

    def add(self, request: Request) -> None:
        with self._changed:
            line = self._waiting.setdefault((request.client.address, request.kind), {})
            line.setdefault(request.client, deque()).append(request)
            self._call_a_thread()

    def stop(self, seconds: float) -> None:
        """Drops the requests that wait, and gives those under way so long to end."""
        with self._changed:
            self._waiting.clear()
        deadline = time.monotonic() + seconds
        while self._running and time.monotonic() < deadline:
            time.sleep(0.01)

    def _call_a_thread(self) -> None:
        if self._threads > len(self._running):
            self._changed.notify()
        elif self._threads < sum(THREADS.values()):
            threading.Thread(target=self._work, name="django", daemon=True).start()
            self._threads += 1

    def _work(self) -> None:
        request = None
        while True:
            with self._changed:
                if request:
                    self._running.remove(request)
                while not (request := self._take()):
                    self._changed.wait(TURN_SECONDS if self._waiting else None)
                if self._waiting:
                    self._call_a_thread()
            _answering.client = request.client
            try:
                request.answer()
            except Exception:
                logger.exception("A request could not be answered")

    def _take(self) -> Request | None:
        """The next request that may start. Its session and its address go to the back."""
        if not (found := next(self._allowed(), None)):
            return None
        client, kind = found
        line = self._waiting.pop((client.address, kind))
        requests = line.pop(client)
        request = requests.popleft()
        if requests:
            line[client] = requests
        if line:
            self._waiting[client.address, kind] = line
        request.turn_ends = time.monotonic() + TURN_SECONDS
        self._running.append(request)
        return request

    def _allowed(self) -> Iterator[tuple[Client, str]]:
        now = time.monotonic()
        in_turn = [each.client.address for each in self._running if each.turn_ends > now]
        if len(in_turn) >= TURNS:
            return
        for (address, kind), line in self._waiting.items():
            holders = [each.client for each in self._running if each.kind == kind]
            if (
                address not in in_turn
                and len(holders) < THREADS[kind]
                and sum(each.address == address for each in holders) < THREADS_OF_AN_ADDRESS[kind]
            ):
                for client in line:
                    if holders.count(client) < THREADS_OF_A_SESSION:
                        yield client, kind
