from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from armies.models import UnitType
from tests.factories import CommanderFactory
from tests.site.world import build_world

NOON = datetime(2031, 3, 14, 12, tzinfo=UTC)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption("--full", action="store_true", help="run the slow sweeps too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(
            items=[each for each in items if each.get_closest_marker("full")]
        )
        items[:] = [each for each in items if not each.get_closest_marker("full")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def _starting_rows():
    return []


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, _starting_rows):
    """Remembers the rows that the migrations made."""
    with django_db_blocker.unblock():
        for label in (
            "armies",
            "accounts",
            "battles",
            "battleofcards",
            "fronts",
            "march",
            "circles",
        ):
            for model in apps.get_app_config(label).get_models():
                if not model._meta.proxy:
                    _starting_rows.append((model, list(model._base_manager.values())))


@pytest.fixture(autouse=True)
def _starting_world(request, _starting_rows):
    """A test with real transactions empties the tables, the migrations' own rows included."""
    marker = request.node.get_closest_marker("django_db")
    if {"transactional_db", "live_server"} & set(request.fixturenames) or (
        marker and marker.kwargs.get("transaction")
    ):
        request.getfixturevalue("transactional_db")
        if not UnitType.objects.exists():
            with transaction.atomic():
                for model, rows in _starting_rows:
                    model._base_manager.bulk_create(model(**row) for row in rows)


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


@pytest.fixture
def world(commander, owner):
    return build_world(commander, owner)
