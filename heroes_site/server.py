"""The web server of one process: waitress holds the connections, and Django answers in turn."""

import gc
import socket
import sys
from collections.abc import Iterable
from functools import cache, partial
from typing import Any, BinaryIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from django.conf import settings
from django.http import parse_cookie
from django.urls import reverse
from waitress.server import create_server

from heroes_lib import memory, workers
from heroes_lib.addresses import network_of, plain_address
from heroes_lib.turns import Client, FairQueue, Request

MAX_CONNECTIONS = 1000
#: Above the largest picture that the admin takes, so that its form can say what is wrong.
MAX_BODY_BYTES = 5 * 1024 * 1024
#: Windows's select() takes 512 sockets.
_WINDOWS_CONNECTIONS = 500
#: For the database, the static files and the workers' pipes.
_SPARE_FILES = 128
_SECONDS_TO_STOP = 5


class FairDispatcher:
    """Stands in for waitress's own, which gives requests their threads in order of arrival."""

    def __init__(self) -> None:
        self._queue = FairQueue()

    def add_task(self, channel: Any) -> None:
        request, address = channel.requests[0], channel.addr[0]
        if settings.TRUSTED_PROXY in ("*", address):
            address = request.headers.get("X_FORWARDED_FOR", address).rpartition(",")[2]
        session = parse_cookie(request.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        client = Client(network_of(address), session)
        self._queue.add(Request(client, _kind_of(request), channel.service))

    def shutdown(self) -> None:
        self._queue.stop(_SECONDS_TO_STOP)


def _kind_of(request: Any) -> str:
    # One that couldn't be read has no path, and waitress answers it without Django.
    if request.error or request.path.startswith(settings.STATIC_URL):
        return "file"
    if request.command in ("GET", "HEAD"):
        return "page"
    return "password" if request.path in _password_paths() else "form"


@cache
def _password_paths() -> set[str]:
    return {reverse("accounts:signup"), reverse("accounts:login")}


def warm_up() -> None:
    """Imports every view, so that no visitor waits for that and forked processes share them."""
    reverse("home")
    # Migrating and compressing the static files leave as much behind as the site needs.
    gc.collect()
    memory.return_what_is_free()
    # Django and its imports live for ever; sparing them every collection speeds up pages.
    gc.freeze()


def serve(django: WSGIApplication, listener: socket.socket) -> None:
    """Returns after Ctrl+C."""
    server: Any = create_server(partial(_answer, django), sockets=[listener], **_options())
    server.task_dispatcher = FairDispatcher()
    # A thread that is back from the database waits this long for a busy one, at every query.
    # Waitress's loop also spins until a thread that has sent an answer gets to run again.
    sys.setswitchinterval(0.0001)
    try:
        server.run()
    finally:
        workers.stop()


def _answer(
    django: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    # Waitress keeps this header only from the trusted proxy, but misreads ::ffff:203.0.113.7.
    if forwarded := plain_address(environ.get("HTTP_X_FORWARDED_FOR", "")):
        environ["REMOTE_ADDR"] = forwarded
    environ["wsgi.file_wrapper"] = _in_large_pieces
    return django(environ, start_response)


def _in_large_pieces(file: BinaryIO, _block_size: int = 0) -> FileWrapper:
    """Waitress's loop spins during each write, and all the while that its own wrapper reads."""
    return FileWrapper(file, 1024**2)


def _options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": 0,
        "connection_limit": connection_limit(),
        "asyncore_use_poll": True,
        "max_request_body_size": MAX_BODY_BYTES,
        "max_request_header_size": 32 * 1024,
        # What a slow client hasn't read yet waits in a temporary file, and holds no thread.
        "outbuf_high_watermark": 1024**3,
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
