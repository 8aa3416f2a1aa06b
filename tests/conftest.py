from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from armies.models import UnitType
from tests.factories import CommanderFactory

NOON = datetime(2031, 3, 14, 12, tzinfo=UTC)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _starting_world(request):
    """A test with real transactions empties the tables, the migrations' own rows included."""
    marker = request.node.get_closest_marker("django_db")
    if {"transactional_db", "live_server"} & set(request.fixturenames) or (
        marker and marker.kwargs.get("transaction")
    ):
        request.getfixturevalue("transactional_db")
        if not UnitType.objects.exists():
            import_module("armies.migrations.0002_starting_world").create_world(apps, None)


@pytest.fixture
def clock(time_machine):
    """Stopped at noon UTC; `clock.shift(timedelta(...))` moves it."""
    time_machine.move_to(NOON, tick=False)
    return time_machine


@pytest.fixture
def commander(db):
    return CommanderFactory(username="Ivan")


@pytest.fixture
def client_of(db):
    def signed_in(commander):
        client = Client()
        client.force_login(commander)
        return client

    return signed_in


@pytest.fixture
def owner(commander, client_of):
    """A client signed in as `commander`."""
    return client_of(commander)


@pytest.fixture
def outsider(client_of):
    return client_of(CommanderFactory(username="Outsider"))


@pytest.fixture
def admin(client_of):
    return client_of(CommanderFactory(username="Boss", is_staff=True, is_superuser=True))
