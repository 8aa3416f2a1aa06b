import pytest

from tests.circles.friends import Friend


@pytest.fixture
def ann(db, clock):
    """The organiser. Like the other two, a guest."""
    return Friend.opening("Ann", time_zone="Europe/Berlin")


@pytest.fixture
def bob(ann):
    return Friend.joining(ann.circle, "Bob")


@pytest.fixture
def eve(ann, bob):
    return Friend.joining(ann.circle, "Eve")


@pytest.fixture(autouse=True)
def _wars_without_a_worker(monkeypatch):
    monkeypatch.setattr("circles.queries.games.compute", lambda function, *args: function(*args))
