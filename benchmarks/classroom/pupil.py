"""One player of the class, and the games that they play."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from django.db import connection

from armies.models import Army
from fronts.models import War
from sandbox.harness.client import Client, Response
from sandbox.plans import as_fields, random_plan

_PASSWORD = "correct-horse-9"
_MOVE = re.compile(r'<button(?![^>]* disabled)[^>]* name="move" value="([^"]+)"')


class RefusedError(Exception):
    pass


@dataclass
class Pupil:
    client: Client
    number: int
    rng: Random
    #: A hurried pupil hardly thinks before a move, which is harder on the site.
    is_hurried: bool = True
    waits: list[float] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"Pupil {self.number}"

    def attempt(self, activity: Callable[["Pupil"], object]) -> None:
        try:
            with closing(connection):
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
        began = time.perf_counter()
        answer = self.client.request(method, path, form)
        self.waits.append(time.perf_counter() - began)
        if answer.status not in fine:
            raise RefusedError(f"{method} {path}: {answer.status}")
        return answer


def sign_up(pupil: Pupil) -> None:
    pupil.open(path := "/accounts/signup/")
    pupil.open(pupil.send(path, username=pupil.name, password1=_PASSWORD, password2=_PASSWORD))


def hard_deal(pupil: Pupil) -> None:
    """A whole game with a few hints, and its review."""
    table = pupil.open(pupil.send("/cards/new/", rules="battle", difficulty="hard"))
    game = table.field("game")
    while moves := _MOVE.findall(table.text):
        pupil.think(4)
        if pupil.rng.random() < 0.2:
            table = pupil.open(pupil.send("/cards/hint/", game=game, step=table.field("step")))
        move = pupil.rng.choice(moves)
        table = pupil.open(pupil.send("/cards/", game=game, step=table.field("step"), move=move))
    pupil.open(pupil.send(f"/cards/games/{game}/review/"))


def puzzle(pupil: Pupil) -> None:
    pupil.open("/cards/puzzles/")
    pupil.think(20)


def war_with_the_queen(pupil: Pupil) -> None:
    pupil.open(address := pupil.send("/battles/wars/new/", opponent="queen"))
    plan = random_plan(War.objects.get(token=address.split("/")[-2]).host.army, pupil.rng)
    time.sleep(pupil.rng.uniform(30, 50))
    pupil.open(pupil.send(f"{address}seal/", **as_fields(plan.record)))
    if not War.objects.get(token=address.split("/")[-2]).fought_at:
        raise RefusedError(f"{address} was not fought")


def attack(pupil: Pupil) -> None:
    pupil.open("/battles/")
    target = Army.objects.get(commander__ladder_rank=1)
    army = Army.objects.filter(commander__username=pupil.name).order_by("-size").first()
    page = pupil.open(path := f"/battles/attack/{target.pk}/")
    pupil.think(15)
    if army:
        orders = {name: page.field(name) for name in ("army", "stamp")}
        orders |= {f"count_{key}": str(count) for key, count in army.counts().items()}
        pupil.open(pupil.send(path, rules="basic", **orders))


#: Each with whether guests can play it.
GAMES: dict[Callable[[Pupil], object], bool] = {
    hard_deal: True,
    puzzle: True,
    war_with_the_queen: True,
    attack: False,
}
