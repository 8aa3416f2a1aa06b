"""What a pupil does, from the first page of a game to its last."""

import re
import time
from collections.abc import Callable

from armies.models import Army
from benchmarks.classroom.pupil import Pupil, RefusedError
from benchmarks.march_moves import next_move
from circles.models import Circle
from fronts.models import War
from sandbox.plans import as_fields, random_plan

_PASSWORD = "correct-horse-9"
_MOVE = re.compile(r'<button(?![^>]* disabled)[^>]* name="move" value="([^"]+)"')


def sign_up(pupil: Pupil) -> None:
    pupil.open(path := "/accounts/signup/")
    pupil.open(pupil.send(path, username=pupil.name, password1=_PASSWORD, password2=_PASSWORD))


def hard_deal(pupil: Pupil) -> None:
    """A whole game with a few hints, and its review."""
    game = _play_out(pupil, pupil.send("/cards/new/", rules="battle", difficulty="hard"))
    pupil.open(pupil.send(f"/cards/games/{game}/review/"))


def _play_out(pupil: Pupil, address: str) -> str:
    table = pupil.open(address)
    game = table.field("game")
    while moves := _MOVE.findall(table.text):
        pupil.think(4)
        if pupil.rng.random() < 0.2:
            table = pupil.open(pupil.send("/cards/hint/", game=game, step=table.field("step")))
        move = pupil.rng.choice(moves)
        table = pupil.open(pupil.send("/cards/", game=game, step=table.field("step"), move=move))
    return game


def puzzle(pupil: Pupil) -> None:
    pupil.open("/cards/puzzles/")
    pupil.think(20)


def war_with_the_queen(pupil: Pupil) -> None:
    pupil.open(address := pupil.send("/battles/wars/new/", opponent="queen"))
    plan = random_plan(War.objects.get(token=address.split("/")[-2]).army.warriors, pupil.rng)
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


def march(pupil: Pupil) -> None:
    table = pupil.open(pupil.send("/march/new/"))
    while table.field("run"):
        pupil.think(12)
        table = pupil.open(pupil.send("/march/", **next_move(table)))


def open_a_circle(teacher: Pupil) -> None:
    address = teacher.send("/circles/new/", name="Class")
    teacher.send(f"{address}pick/", pick="cards:battle")


def circle(pupil: Pupil) -> None:
    """Joins, plays the round unless that is done, and watches the page wait for the others."""
    page = pupil.open(address := Circle.objects.get().get_absolute_url())
    if f"{address}join/" in page.text:
        page = pupil.open(pupil.send(f"{address}join/", nickname=pupil.name))
    if play := re.search(
        r'action="([^"]+/play/)">(?:(?!disabled|</form>).)*</form>', page.text, re.S
    ):
        _play_out(pupil, pupil.send(play[1]))
    for _poll in range(5):
        pupil.open(address)
        time.sleep(4)


#: Each with whether guests can play it.
GAMES: dict[Callable[[Pupil], object], bool] = {
    hard_deal: True,
    puzzle: True,
    war_with_the_queen: True,
    attack: False,
    march: True,
    circle: True,
}
