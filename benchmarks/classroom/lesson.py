"""What the class does together, and what that costs the site."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import pairwise
from random import Random
from statistics import median
from typing import TypeVar

import psutil

from armies.models import Commander
from benchmarks.classroom.games import GAMES, open_a_circle, sign_up
from benchmarks.classroom.pupil import Pupil
from benchmarks.crowd.guests import Findings, repeating
from fronts.models import War
from heroes_lib.tokens import new_token
from sandbox.copies import insert_copies
from sandbox.harness.client import Client
from sandbox.harness.server import Server
from sandbox.harness.sessions import signed_in_cookies

PUPILS = 35
_SECONDS_TO_BEGIN = 10
_MOST_SECONDS, _MOST_MEGABYTES = 5, 400
#: Of each: reports, wars and card games.
_VETERANS_RECORDS = 5000
_SOAK_PARTS = 6
#: From the soak's second part to its last.
_MOST_GROWTH = 1.05

T = TypeVar("T")
Activity = Callable[[Pupil], object]


def lesson(server: Server, as_guests: bool, soak_minutes: float) -> Findings:
    yield f"idle: {server.megabytes:.0f} MB, {server.threads} threads", True
    with ExitStack() as stack:
        pupils = [Pupil(stack.enter_context(Client(server)), n, Random(n)) for n in range(PUPILS)]
        if not as_guests:
            yield _measure("sign up", server, pupils, sign_up, most_seconds=float("inf"))[:2]
        open_a_circle(pupils[0])
        games = [game for game, is_for_guests in GAMES.items() if is_for_guests or not as_guests]
        for game in games:
            yield _measure(game.__name__.replace("_", " "), server, pupils, game)[:2]
        if not as_guests:
            yield from _beside_a_download(server, pupils, games[0])
        if soak_minutes:
            yield from _soak(server, pupils, games, 60 * soak_minutes)


def _measure(
    name: str,
    server: Server,
    pupils: list[Pupil],
    activity: Activity,
    most_seconds: float = _MOST_SECONDS,
) -> tuple[str, bool, list[float]]:
    """A line to print, whether it meets the targets, and the megabytes from moment to moment."""
    samples: list[tuple[float, int]] = []

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            samples.append((server.megabytes, server.threads))
        time.sleep(0.25)

    def take_part(pupil: Pupil) -> None:
        time.sleep(pupil.rng.uniform(0, _SECONDS_TO_BEGIN))
        pupil.attempt(activity)

    cpu_before = server.cpu_seconds
    with repeating([sample]), ThreadPoolExecutor(len(pupils)) as threads:
        list(threads.map(take_part, pupils))
    waits = _drain(pupil.waits for pupil in pupils)
    refusals = _drain(pupil.refusals for pupil in pupils)
    megabytes, most_threads = map(max, zip(*samples, strict=True))
    line = (
        f"{name:22}{len(waits):5} requests, median {median(waits):.2f} s, "
        f"worst {max(waits):.2f} s, {server.cpu_seconds - cpu_before:.0f} s of CPU, "
        f"{megabytes:.0f} MB, {most_threads} threads, "
        f"{len(refusals)} refused {' '.join(refusals[:1])}"
    )
    is_met = not refusals and max(waits) <= most_seconds and megabytes <= _MOST_MEGABYTES
    return line, is_met, [each for each, _threads in samples]


def _beside_a_download(server: Server, pupils: list[Pupil], game: Activity) -> Findings:
    veteran = Commander.objects.get(username=pupils[0].name)
    wars = War.objects.filter(first=veteran).fought()
    for records in (veteran.attacks.all(), veteran.card_games.over(), wars):
        copies = ({"token": new_token(), "challenge_token": None} for _ in range(_VETERANS_RECORDS))
        insert_copies(records.order_by("pk")[0], copies)

    def download(pupil: Pupil) -> None:
        if pupil is not pupils[0]:
            game(pupil)
            return
        with Client(server, signed_in_cookies(veteran)) as client:
            began = time.perf_counter()
            answer = client.get("/accounts/download/")
        downloads.append((answer.status, answer.size / 1e6, time.perf_counter() - began))

    downloads: list[tuple[int, float, float]] = []
    yield _measure("beside a download", server, pupils, download)[:2]
    [(status, megabytes, seconds)] = downloads
    yield f"{'':22}which was {megabytes:.0f} MB, in {seconds:.0f} s", status == 200


def _soak(server: Server, pupils: list[Pupil], games: list[Activity], seconds: float) -> Findings:
    def play_on(pupil: Pupil) -> None:
        pupil.is_hurried, pupil.leaves_at = False, time.monotonic() + seconds
        while time.monotonic() < pupil.leaves_at:
            pupil.attempt(pupil.rng.choice(games))

    line, is_met, megabytes = _measure("soak", server, pupils, play_on)
    yield line, is_met
    ends = [len(megabytes) * part // _SOAK_PARTS for part in range(_SOAK_PARTS + 1)]
    peaks = [max(megabytes[start:stop]) for start, stop in pairwise(ends)]
    yield f"{'':22}peaks by part: {', '.join(f'{peak:.0f}' for peak in peaks)} MB", True
    growth = peaks[-1] / peaks[1]
    yield f"memory from the second part to the last: {growth:.2f}×", growth <= _MOST_GROWTH


def _drain(lists: Iterable[list[T]]) -> list[T]:
    drained = []
    for each in lists:
        drained += each
        each.clear()
    return drained
