"""A program written against a release keeps working: things may be added, and nothing else."""

import json
import re
from pathlib import Path

import pytest

from tests.site.public_surface import surface

RELEASES = sorted(Path(__file__).with_name("released").glob("*.json"))


def accepts_the_same_calls(released, now):
    if not isinstance(released, list):
        return released is None or released == now
    now = now or []
    in_order = [name for name in released if not name.startswith("*")]
    kept = [name.rstrip("=") for name in now[: len(in_order)]] == [
        name.rstrip("=") for name in in_order
    ]
    still_there = all(name in now or f"{name}=" in now for name in released)
    return kept and still_there and all(name in released or name.endswith("=") for name in now)


def with_released_apps(route):
    """The admin has one route that lists its apps, and an app may be added to it."""
    return re.sub(r"(?<=app_label>)[^)]+", "armies|battles|axes", route)


def breaks(released, now):
    yield from (
        name
        for name, described in released["names"].items()
        if name not in now["names"] or not accepts_the_same_calls(described, now["names"][name])
    )
    yield from sorted(set(released["routes"]) - set(map(with_released_apps, now["routes"])))
    for command, flags in released["flags"].items():
        current = now["flags"].get(command, [])
        gone = {flag.rstrip("!") for flag in flags} - {flag.rstrip("!") for flag in current}
        newly_required = {flag for flag in current if flag.endswith("!")} - set(flags)
        yield from (f"{command} {flag}" for flag in sorted(gone | newly_required))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_signature_route_and_flag_is_kept(release):
    assert list(breaks(json.loads(release.read_text()), surface())) == []


def test_each_kind_of_break_is_noticed():
    released, now = json.loads(RELEASES[0].read_text()), surface()
    del now["names"]["rules.cards.Game.play"]
    now["names"]["rules.cards.solver.solve"].insert(1, "depth=")
    now["names"]["rules.war.fight"].append("weather")
    now["routes"].remove("/cards/daily/")
    now["flags"]["serve"].remove("--port")

    assert set(breaks(released, now)) == {
        "rules.cards.Game.play",
        "rules.cards.solver.solve",
        "rules.war.fight",
        "/cards/daily/",
        "serve --port",
    }
