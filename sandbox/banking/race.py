"""Sixteen clients, two to a commander, that keep a journal of what the servers told them."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from http import HTTPStatus
from random import Random

from django.db import connection

from sandbox.banking.operations import WEIGHTS, Form, Operation, Player, claim_card_win
from sandbox.banking.world import World
from sandbox.harness.client import Client, NoAnswerError, Response
from sandbox.harness.server import Server
from sandbox.harness.sessions import signed_in_cookies

CLIENTS = 16
_SHARE_SENT_TWICE = 1 / 3
#: A form is drawn again when it is refused, and an army that has just gone is not found.
_EXPECTED = {HTTPStatus.OK, HTTPStatus.FOUND, HTTPStatus.NOT_FOUND}


@dataclass(frozen=True)
class Entry:
    operation: Operation
    commander_id: int
    form: Form
    copies_sent: int
    #: Where each copy that the server accepted led to.
    redirects: list[str]
    unanswered: bool

    @property
    def accepted_twice(self) -> bool:
        # The card table redirects whether or not the move counted.
        return len(self.redirects) > 1 and self.operation is not claim_card_win


@dataclass
class Journal:
    entries: list[Entry] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    silences: list[str] = field(default_factory=list)

    def heard(self, path: str, response: Response) -> Response:
        if response.status not in _EXPECTED:
            self.errors.append(f"{path} answered {response.status}")
        return response


def race(
    world: World,
    servers: Sequence[Server],
    operations: int,
    after_each: Callable[[Journal], None] = lambda journal: None,
) -> Journal:
    """Runs until so many forms are sent, or the servers stop answering."""
    journal, tickets = Journal(), threading.Semaphore(operations)

    def run_client(number: int) -> None:
        commander = world.commanders[number % len(world.commanders)]
        rng = Random(number)
        with closing(connection), ExitStack() as stack:
            cookies = signed_in_cookies(commander)
            clients = [stack.enter_context(Client(server, cookies)) for server in servers]

            def open_page(path: str) -> Response:
                return journal.heard(path, rng.choice(clients).get(path))

            player = Player(world, commander, cookies["sessionid"], open_page, rng)
            while not journal.silences and tickets.acquire(blocking=False):
                try:
                    journal.entries.append(_operate(player, clients, journal))
                except NoAnswerError as silence:
                    journal.silences.append(str(silence))
                after_each(journal)

    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(run_client, range(CLIENTS)))
    return journal


def _operate(player: Player, clients: list[Client], journal: Journal) -> Entry:
    form = None
    while form is None:
        [operation] = player.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        form = operation(player)
    copies = 2 if player.rng.random() < _SHARE_SENT_TWICE else 1
    answers = []
    with ThreadPoolExecutor(copies) as threads:
        chosen = player.rng.sample(clients, copies)
        for sending in [threads.submit(each.post, form.path, form.fields) for each in chosen]:
            try:
                answers.append(journal.heard(form.path, sending.result()))
            except NoAnswerError as silence:
                journal.silences.append(str(silence))
    redirects = [answer.location for answer in answers if answer.location]
    return Entry(operation, player.commander.pk, form, copies, redirects, len(answers) < copies)
