"""One player of the class."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from random import Random

from django.db import connection

from sandbox.harness.client import Client, Response


class RefusedError(Exception):
    pass


class _BellError(Exception):
    """The lesson is over, in the middle of a game."""


@dataclass
class Pupil:
    client: Client
    number: int
    rng: Random
    #: A hurried pupil hardly thinks before a move, which is harder on the site.
    is_hurried: bool = True
    leaves_at: float = float("inf")
    waits: list[float] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"Pupil {self.number}"

    def attempt(self, activity: Callable[["Pupil"], object]) -> None:
        try:
            with closing(connection), suppress(_BellError):
                activity(self)
        except RefusedError as refusal:
            self.refusals.append(str(refusal))
            self.think(5)

    def think(self, seconds: float) -> None:
        time.sleep(self.rng.uniform(0.5, 1.5) * seconds / (4 if self.is_hurried else 1))

    def open(self, path: str) -> Response:
        page = self._ask("GET", path, None, (200, 302))
        return self.open(page.location) if page.location else page

    def send(self, path: str, **form: object) -> str:
        """Where the form led. One that is drawn again was refused."""
        return self._ask("POST", path, form, (302,)).location

    def _ask(
        self, method: str, path: str, form: Mapping[str, object] | None, fine: tuple[int, ...]
    ) -> Response:
        if time.monotonic() > self.leaves_at:
            raise _BellError
        began = time.perf_counter()
        answer = self.client.request(method, path, form)
        self.waits.append(time.perf_counter() - began)
        if answer.status not in fine:
            raise RefusedError(f"{method} {path}: {answer.status}")
        return answer
