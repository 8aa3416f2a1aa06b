"""A player in the bank test, and the forms that they send."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from armies.models import Army, Commander
from sandbox.banking.world import World
from sandbox.harness.client import Response

#: Drawing a page costs more than the operation, so most stamps are read from the database.
SHARE_READ_FROM_PAGES = 0.05


@dataclass(frozen=True)
class Form:
    path: str
    fields: Mapping[str, object] = field(default_factory=dict)
    #: Some things are paid or given back when a page is merely opened.
    method: str = "POST"
    #: Whether a refusal is a redirect too, told apart by the message that comes with it.
    is_refused_by_message: bool = False

    def result(self, answer: Response) -> str:
        """Where it led to, if it was accepted."""
        if self.method == "GET":
            return self.path
        cookies = answer.headers.get_list("Set-Cookie")
        if self.is_refused_by_message and any(each.startswith("messages=") for each in cookies):
            return ""
        return answer.location


@dataclass(frozen=True)
class Player:
    world: World
    commander: Commander
    session_key: str
    open_page: Callable[[str], Response]
    rng: Random

    def shuffled_armies(self, commander: Commander | None = None) -> list[Army]:
        armies = list(Army.objects.standing().filter(commander=commander or self.commander))
        return self.rng.sample(armies, len(armies))

    def stamped(self, path: str, stamp: object, fields: Mapping[str, object]) -> Form:
        if self.rng.random() < SHARE_READ_FROM_PAGES:
            stamp = self.open_page(path).field("stamp")
        return Form(path, {"stamp": stamp, **fields})


Operation = Callable[[Player], Form | None]


class Entry(NamedTuple):
    """A form that was sent, and what came of it."""

    operation: Operation
    commander_id: int
    form: Form
    copies_sent: int
    #: Where each copy that the server accepted led to.
    redirects: list[str]
    unanswered: bool
