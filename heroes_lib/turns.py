"""A fair queue in front of Django: clients take turns, however many requests each has sent.

A web server answers in order of arrival, so one client with a hundred connections makes everyone
else wait for a hundred answers. Here a request passes the line of its session, then that of its
address, then everyone's, and each line lets only a few through at a time.
"""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from typing import cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpResponseBase, parse_cookie

from heroes_lib.addresses import network_of

#: A request that takes longer is waiting for something, so the next one starts beside it.
TURN_SECONDS = 0.1


class Lines:
    """A line for each key. Its first `width` places are served, and the others wait in order."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._lines: dict[object, list[threading.Event]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def place_in(self, key: object) -> Iterator[None]:
        called = threading.Event()
        with self._lock:
            line = self._lines.setdefault(key, [])
            line.append(called)
            if len(line) <= self._width:
                called.set()
        called.wait()
        try:
            yield
        finally:
            with self._lock:
                line.remove(called)
                if len(line) >= self._width:
                    line[self._width - 1].set()
                if not line:
                    del self._lines[key]


class Turns:
    """A client's own lines, which several queues can share."""

    def __init__(self) -> None:
        self._of_session, self._of_address = Lines(1), Lines(2)

    @contextmanager
    def take(self, session: object, address: object) -> Iterator[None]:
        with self._of_session.place_in(session), self._of_address.place_in(address):
            yield


class FairQueue:
    """Runs the application in threads of its own, so that waiting takes no database connection."""

    def __init__(self, application: WSGIApplication, threads: int, turns: Turns) -> None:
        self._application, self._turns = application, turns
        self._threads = ThreadPoolExecutor(threads, "django")
        # Python runs one thread at a time, so a wider line would only slow each request down.
        self._everyone = Lines(3)
        # Slow requests outstay their turns, but no session or address can hold every thread.
        self._session_threads, self._address_threads = Lines(2), Lines(threads - 2)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        address = network_of(environ["REMOTE_ADDR"])
        cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
        # Anyone can make up a cookie, so it only divides the address's share.
        session = (address, cookies.get(settings.SESSION_COOKIE_NAME))
        with self._session_threads.place_in(session), self._address_threads.place_in(address):
            with self._turns.take(session, address), self._everyone.place_in(None):
                body = self._threads.submit(self._answer, environ, start_response)
                wait([body], TURN_SECONDS)
            return [body.result()]

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> bytes:
        # Django tidies its connections when a response is closed, in the thread that closes it.
        response = cast(HttpResponseBase, self._application(environ, start_response))
        with closing(response):
            return b"".join(cast(Iterable[bytes], response))
