import os
import shutil

import pytest
from django.conf import settings
from django.db import connection

from sandbox.harness.cluster import find_programs, running_cluster
from sandbox.harness.site import ROOT, Site

# A script, with no examples to run.
collect_ignore = ["release"]

QUICK_START = {"DJANGO_SETTINGS_MODULE": "tests.operations.server_settings"}


@pytest.fixture
def sqlite_site(tmp_path):
    """A site that has never been started. It is on SQLite, whatever the tests run on."""
    return Site(tmp_path / "data", QUICK_START, working_dir=ROOT)


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """The data folder that a first start leaves, and what it printed."""
    site = Site(tmp_path_factory.mktemp("first") / "data", QUICK_START, working_dir=ROOT)
    with site.serve() as server:
        return site.data_dir, server.output


@pytest.fixture
def started_site(sqlite_site, first_start):
    """A site on SQLite that has been started once."""
    shutil.copytree(first_start[0], sqlite_site.data_dir)
    return sqlite_site


@pytest.fixture
def site(transactional_db, sqlite_site):
    """A site whose servers use the test's own database, and accept its sessions."""
    return sqlite_site.configured(
        DATABASE_URL=os.environ.get("DATABASE_URL", ""),
        HEROES_TEST_DATABASE=str(connection.settings_dict["NAME"]),
        HEROES_SECRET_KEY=settings.SECRET_KEY,
    )


@pytest.fixture(scope="session")
def cluster():
    if not find_programs():
        pytest.skip("PostgreSQL's initdb was not found")
    with running_cluster() as running:
        yield running
