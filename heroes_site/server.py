"""The web server of one process: waitress holds the connections, and Django answers in turn."""

import gc
import socket
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.urls import reverse
from waitress.server import create_server

from heroes_lib import workers
from heroes_lib.addresses import plain_address
from heroes_lib.turns import FairQueue, Turns

#: For pages, and as many again for forms. Some are always left beside those that wait for a worker.
THREADS = workers.MAX_JOBS + 3
#: Waitress's threads only stand in line. A request that gets none waits in order of arrival.
WAITING_PLACES = 512
MAX_CONNECTIONS = 1000
#: Above the largest picture that the admin takes, so that its form can say what is wrong.
MAX_BODY_BYTES = 5 * 1024 * 1024
#: Windows's select() takes 512 sockets.
_WINDOWS_CONNECTIONS = 500
#: For the database, the static files and the workers' pipes.
_SPARE_FILES = 128


class Application:
    """Forms that wait for a locked database hold up no page, and nothing holds up a static file."""

    def __init__(self, django: WSGIApplication) -> None:
        self._files = FairQueue(django, threads=3, turns=Turns())
        # Shared, or a client that mixes pages and forms would get twice the turns.
        turns = Turns()
        self._pages = FairQueue(django, THREADS, turns)
        self._forms = FairQueue(django, THREADS, turns)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Waitress keeps this header only from the trusted proxy, but misreads ::ffff:203.0.113.7.
        if forwarded := plain_address(environ.get("HTTP_X_FORWARDED_FOR", "")):
            environ["REMOTE_ADDR"] = forwarded
        if environ["PATH_INFO"].startswith(settings.STATIC_URL):
            return self._files(environ, start_response)
        queue = self._pages if environ["REQUEST_METHOD"] in ("GET", "HEAD") else self._forms
        return queue(environ, start_response)


def warm_up() -> None:
    """Imports every view, so that no visitor waits for that and forked processes share them."""
    reverse("home")
    # Django and its imports live for ever; sparing them every collection speeds up pages.
    gc.freeze()


def serve(django: WSGIApplication, listener: socket.socket) -> None:
    """Returns after Ctrl+C."""
    server = create_server(Application(django), sockets=[listener], **_options())
    # A thread that is back from the database waits this long for a busy one, at every query.
    # Waitress's loop also spins until a thread that has sent an answer gets to run again.
    sys.setswitchinterval(0.0001)
    try:
        server.run()
    finally:
        workers.stop()


def _options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": WAITING_PLACES,
        "connection_limit": connection_limit(),
        "asyncore_use_poll": True,
        "max_request_body_size": MAX_BODY_BYTES,
        "max_request_header_size": 32 * 1024,
        "clear_untrusted_proxy_headers": True,
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return options


def connection_limit() -> int:
    """Asks for enough open files, as macOS starts a process with 256, and keeps within them."""
    if sys.platform == "win32":
        return _WINDOWS_CONNECTIONS
    import resource

    # A large upload or answer is buffered in a file of its own.
    wanted = 2 * MAX_CONNECTIONS + _SPARE_FILES
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    if allowed != resource.RLIM_INFINITY and allowed < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return max(files - _SPARE_FILES, 32) // 2
