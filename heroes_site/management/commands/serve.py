import errno
import os
import signal
import socket
import sys
import threading
from argparse import ArgumentParser
from contextlib import ExitStack, closing, suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application

from heroes_lib.processes import CAN_FORK, Job, supervise
from heroes_site import housekeeping, locks, server, startup
from heroes_site.data_folder import SETTINGS_FILE, private_file
from heroes_site.management.arguments import count_up_to, hours
from heroes_site.management.failures import in_one_line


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
            "--backup-every", type=hours, default="24", metavar="HOURS", help="0 is never"
        )
        parser.add_argument(
            "--keep", type=count_up_to(1_000_000), default=14, metavar="N", help="of those backups"
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        timers: list[Job] = [housekeeping.keep_clearing]
        if interval := options["backup_every"]:
            timers.append(partial(housekeeping.keep_backing_up, interval, options["keep"]))
        if processes > 1 and not CAN_FORK:
            self._say("This system can't share a port between processes, so one will serve.")
            processes = 1
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        # Waitress stops cleanly on Ctrl+C by itself; this covers the seconds before it runs.
        with suppress(KeyboardInterrupt):
            self._serve(host.strip().strip("[]"), port, processes, timers)

    def _serve(self, address: str, port: int, processes: int, timers: list[Job]) -> None:
        # The port comes first: a start that fails on it must not use up the admin's password.
        with _listen(address, port) as listener, ExitStack() as stack:
            with in_one_line("Can't start"):
                stack.enter_context(closing(locks.share(locks.RUNNING)))
                self._prepare()
            bound, port = listener.getsockname()[:2]
            if bound not in ("127.0.0.1", "::1") and not settings.SITE_URL:
                # A home network reaches this machine by names that only its router knows.
                settings.ALLOWED_HOSTS = ["*"]
            serve = partial(server.serve, get_wsgi_application(), listener)
            server.warm_up()
            self._say(f"Serving at {_address(bound, port)} (Ctrl+C stops it)")
            if processes > 1:
                supervise([serve] * processes + timers)
            else:
                for timer in timers:
                    threading.Thread(target=timer, daemon=True).start()
                serve()

    def _prepare(self) -> None:
        with locks.one_server_at_a_time():
            call_command(
                "migrate", if_needed=True, interactive=False, verbosity=0, stdout=self.stdout
            )
            private_file(settings.DATA_DIR / SETTINGS_FILE)
            startup.collect_static_files()
            housekeeping.tidy_up()
            if admin := startup.create_admin():
                self._announce_admin(*admin)

    def _announce_admin(self, name: str, password: str) -> None:
        command = os.environ.get("HEROES_COMMAND") or Path(sys.argv[0]).name
        self._say(f"Admin name: {name}")
        self._say(f"Admin password: {password}")
        self._say(f"It is shown only once. To reset it, run: {command} changepassword {name}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _listen(address: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"The port must be between 0 and 65535, not {port}.")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use; choose another with --port."
            ) from None
        raise CommandError(f"Can't listen on {address}, port {port}: {error.strerror}") from None


def _address(bound: str, port: int) -> str:
    local = f"http://[{bound}]:{port}/" if ":" in bound else f"http://{bound}:{port}/"
    if ip_address(bound).is_unspecified:
        local = (
            f"http://localhost:{port}/ and, on your network, http://{socket.gethostname()}:{port}/"
        )
    return f"{local} for {settings.SITE_URL.geturl()}" if settings.SITE_URL else local
