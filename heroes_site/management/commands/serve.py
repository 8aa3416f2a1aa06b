import errno
import os
import signal
import socket
import sys
import threading
from argparse import ArgumentParser
from contextlib import closing, suppress
from datetime import timedelta
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError

from heroes_lib.processes import CAN_FORK, Job, supervise
from heroes_site import housekeeping, locks, server, startup
from heroes_site.backups import BackupError
from heroes_site.management.arguments import count_up_to, hours

DEFAULT_KEEP = 14


class Command(BaseCommand):
    help = "Migrates the database, prepares the static files and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument(
            "--processes", type=count_up_to(64), default=1, metavar="N", help="one for each core"
        )
        parser.add_argument(
            "--backup-every", type=hours, metavar="HOURS", help="back up into the data folder"
        )
        parser.add_argument(
            "--keep",
            type=count_up_to(1_000_000),
            metavar="N",
            help=f"how many of those backups to keep (default: {DEFAULT_KEEP})",
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        chores = _chores(options["backup_every"], options["keep"])
        if processes > 1 and not CAN_FORK:
            self._say("This system can't share a port between processes, so one will serve.")
            processes = 1
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        # Waitress stops cleanly on Ctrl+C by itself; this covers the seconds before it runs.
        with suppress(KeyboardInterrupt):
            self._serve(host.strip().strip("[]"), port, processes, chores)

    def _serve(self, host: str, port: int, processes: int, chores: list[Job]) -> None:
        # The port comes first: a start that fails on it must not use up the admin's password.
        with _listen(host, port) as listener, closing(locks.mark_running()):
            self._prepare()
            bound, port = listener.getsockname()[:2]
            if bound not in ("127.0.0.1", "::1") and not settings.SITE_URL:
                # A home network reaches this machine by names that only its router knows.
                settings.ALLOWED_HOSTS = ["*"]
            serve = partial(server.serve, get_wsgi_application(), listener)
            server.warm_up()
            self._say(f"Serving at {_address(bound, port)} (Ctrl+C stops it)")
            if processes > 1:
                supervise([serve] * processes + chores)
            else:
                for chore in chores:
                    threading.Thread(target=chore, daemon=True).start()
                serve()

    def _prepare(self) -> None:
        try:
            with locks.one_server_at_a_time():
                if backup := startup.migrate():
                    self._say(f"The database is upgraded. Its earlier state is saved in {backup}")
                startup.collect_static_files()
                housekeeping.clear_expired_data()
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


def _chores(backup_interval: timedelta | None, keep: int | None) -> list[Job]:
    if backup_interval:
        backing_up = partial(housekeeping.keep_backing_up, backup_interval, keep or DEFAULT_KEEP)
        return [housekeeping.keep_clearing, backing_up]
    if keep:
        raise CommandError("--keep needs --backup-every.")
    return [housekeeping.keep_clearing]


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


def _address(bound: str, port: int) -> str:
    local = f"http://[{bound}]:{port}/" if ":" in bound else f"http://{bound}:{port}/"
    if ip_address(bound).is_unspecified:
        local = (
            f"http://localhost:{port}/ and, on your network, http://{socket.gethostname()}:{port}/"
        )
    return f"{local} for {settings.SITE_URL.geturl()}" if settings.SITE_URL else local
