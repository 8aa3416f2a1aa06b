import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from waitress.server import create_server

from heroes_lib.workers import MAX_JOBS
from heroes_site import startup
from heroes_site.backups import BackupError

logger = logging.getLogger(__name__)

#: Some are always left for pages.
THREADS = MAX_JOBS + 4
CONNECTION_LIMIT = 1000
MAX_BODY_BYTES = 1024 * 1024
CLEANING_INTERVAL_SECONDS = 24 * 3600


class Command(BaseCommand):
    help = "Migrates the database, prepares the static files and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        # Waitress stops cleanly on Ctrl+C by itself; this covers the seconds before it runs.
        with suppress(KeyboardInterrupt):
            self._serve(host.strip().strip("[]"), port)

    def _serve(self, host: str, port: int) -> None:
        # The port comes first: a start that fails on it must not use up the admin's password.
        with _listen(host, port) as listener:
            self._prepare()
            bound, port = listener.getsockname()[:2]
            if bound not in ("127.0.0.1", "::1") and not settings.SITE_URL:
                # A home network reaches this machine by names that only its router knows.
                settings.ALLOWED_HOSTS = ["*"]
            server = create_server(get_wsgi_application(), sockets=[listener], **_server_options())
            threading.Thread(target=_clean_daily, daemon=True).start()
            self._say(f"Serving at {_address(bound, port)} (Ctrl+C stops it)")
            # Django and its imports live for ever; sparing them every collection speeds up pages.
            gc.freeze()
            server.run()

    def _prepare(self) -> None:
        try:
            with startup.one_server_at_a_time():
                if backup := startup.migrate():
                    self._say(f"The database is upgraded. Its earlier state is saved in {backup}")
                startup.collect_static_files()
                startup.clear_expired_data()
                if admin := startup.create_admin():
                    self._announce_admin(*admin)
        except DatabaseError as error:
            raise CommandError(f"Can't use the database: {' '.join(str(error).split())}") from None
        except BackupError as error:
            raise CommandError(
                f"The database needs an upgrade, but can't be backed up first: {error}. "
                "Back it up yourself, then run the `migrate` command."
            ) from None
        except OSError as error:
            raise CommandError(f"Can't write to the data folder: {error}") from None

    def _announce_admin(self, name: str, password: str) -> None:
        command = os.environ.get("HEROES_COMMAND") or Path(sys.argv[0]).name
        self._say(f"Admin name: {name}")
        self._say(f"Admin password: {password}")
        self._say(f"It is shown only once. To reset it, run: {command} changepassword {name}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"The port must be between 0 and 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use; choose another with --port."
            ) from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}") from None


def _server_options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": THREADS,
        "connection_limit": CONNECTION_LIMIT,
        "asyncore_use_poll": True,
        "max_request_body_size": MAX_BODY_BYTES,
        "max_request_header_size": 32 * 1024,
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return options


def _address(bound: str, port: int) -> str:
    local = f"http://[{bound}]:{port}/" if ":" in bound else f"http://{bound}:{port}/"
    if ip_address(bound).is_unspecified:
        local = (
            f"http://localhost:{port}/ and, on your network, http://{socket.gethostname()}:{port}/"
        )
    return f"{local} for {settings.SITE_URL.geturl()}" if settings.SITE_URL else local


def _clean_daily() -> None:
    while True:
        time.sleep(CLEANING_INTERVAL_SECONDS)
        try:
            startup.clear_expired_data()
        except DatabaseError:
            logger.exception("Could not clear expired data")
        connection.close()
