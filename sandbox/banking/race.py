"""Sixteen clients, two to a commander, that keep a journal of what the servers told them."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from random import Random

import httpx
from django.db import InterfaceError, OperationalError, connection

from sandbox.banking.branches import Branches
from sandbox.banking.forms import Entry, Form, Operation, Player
from sandbox.banking.mixes import ALWAYS_ACCEPTED, Mix
from sandbox.banking.world import World
from sandbox.harness.client import Client, Response
from sandbox.harness.server import Server

#: A form is drawn again when it is refused, and an army that has just gone is not found.
_EXPECTED = {HTTPStatus.OK, HTTPStatus.FOUND, HTTPStatus.NOT_FOUND}
_PAUSE_SECONDS = 0.1


class _NoPageError(Exception):
    """The server was killed, or the database was away."""


@dataclass
class Journal:
    entries: list[Entry] = field(default_factory=list)
    #: Error pages and silences that no kill or stop of the database accounts for.
    errors: list[str] = field(default_factory=list)

    def accepted_twice(self) -> list[Entry]:
        once_only = (each for each in self.entries if each.operation not in ALWAYS_ACCEPTED)
        return [entry for entry in once_only if len(entry.redirects) > 1]


class _Teller:
    """One client, with a connection to each server."""

    def __init__(self, branches: Branches, cookies: dict[str, str], journal: Journal) -> None:
        self._branches, self._cookies, self._journal = branches, cookies, journal
        self._clients: dict[Server, Client] = {}
        self._rng = Random(cookies["sessionid"])
        self._connected_at = time.monotonic()

    def open_page(self, path: str) -> Response:
        if not (page := self._send(Form(path, method="GET"), *self._choose(1))):
            raise _NoPageError(path)
        return page

    def operate(self, player: Player, mix: Mix) -> Entry:
        operation, form = self._fill_in_a_form(player, mix)
        servers = self._choose(2 if player.rng.random() < mix.share_sent_twice else 1)
        with ThreadPoolExecutor(len(servers)) as at_once:
            answers = list(at_once.map(partial(self._send, form), servers))
        redirects = [result for answer in answers if answer and (result := form.result(answer))]
        return Entry(operation, player.commander.pk, form, len(servers), redirects, None in answers)

    def close(self) -> None:
        for client in self._clients.values():
            client.close()

    def _fill_in_a_form(self, player: Player, mix: Mix) -> tuple[Operation, Form]:
        while True:
            [operation] = player.rng.choices(list(mix.weights), list(mix.weights.values()))
            try:
                with suppress(_NoPageError):
                    if form := operation(player):
                        return operation, form
            except (OperationalError, InterfaceError) as error:
                if not self._branches.database_was_away_since(self._connected_at):
                    self._journal.errors.append(f"A client met {error!r}")
                connection.close()
                self._connected_at = time.monotonic()
                time.sleep(_PAUSE_SECONDS)

    def _choose(self, count: int) -> list[Server]:
        while not (running := self._branches.running):
            time.sleep(_PAUSE_SECONDS)
        return self._rng.sample(running, min(count, len(running)))

    def _client(self, server: Server) -> Client:
        if server not in self._clients:
            self._clients[server] = Client(server, self._cookies)
        return self._clients[server]

    def _send(self, form: Form, server: Server) -> Response | None:
        """None if the request may or may not have been carried out."""
        began, path = time.monotonic(), form.path
        try:
            response = self._client(server).request(form.method, path, form.fields)
        except httpx.TransportError as silence:
            if server not in self._branches.killed:
                self._journal.errors.append(f"{path} got no answer: {silence}")
            return None
        if response.status in _EXPECTED:
            return response
        is_outage = response.status == HTTPStatus.SERVICE_UNAVAILABLE
        if not (is_outage and self._branches.database_was_away_since(began)):
            self._journal.errors.append(f"{path} answered {response.status}")
        return None


def race(
    world: World, branches: Branches, operations: int, mix: Mix, journal: Journal | None = None
) -> Journal:
    """Runs until so many forms are sent."""
    journal, tickets = journal or Journal(), threading.Semaphore(operations)

    def run_client(number: int) -> None:
        commander, cookies = world.sessions[number]
        with closing(connection), closing(_Teller(branches, cookies, journal)) as teller:
            rng = Random(f"{commander.username} {number} {len(journal.entries)}")
            player = Player(world, commander, cookies["sessionid"], teller.open_page, rng)
            while tickets.acquire(blocking=False):
                journal.entries.append(teller.operate(player, mix))

    with ThreadPoolExecutor(len(world.sessions)) as threads:
        list(threads.map(run_client, range(len(world.sessions))))
    return journal
