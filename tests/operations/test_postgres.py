"""What the site asks of PostgreSQL, of its pg_dump, and of a PgBouncer in front of it."""

import os
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

import psycopg
import pytest
from django.db.utils import ConnectionHandler

from heroes_site import environment
from heroes_site.backups import BackupError, postgres
from sandbox.harness.client import Client
from sandbox.harness.cluster import USER, free_port
from sandbox.harness.postgres import scratch_database


@pytest.fixture
def url(cluster):
    with scratch_database(cluster.url) as url:
        yield url


@pytest.fixture
def pooled_url(cluster, url):
    """The same database through PgBouncer, which gives each transaction any connection."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("pgbouncer was not found")
    port = free_port()
    (config := cluster.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    with subprocess.Popen([program, "--quiet", config], user=USER) as pooler:
        try:
            while pooler.poll() is None and not is_listening(port):
                time.sleep(0.02)
            yield url.replace(f":{cluster.port}/", f":{port}/")
        finally:
            pooler.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()


@pytest.mark.full
def test_servers_behind_a_pooler_upgrade_once_and_outlive_a_database_restart(
    sqlite_site, cluster, url, pooled_url, tmp_path
):
    pooled = sqlite_site.configured(DATABASE_URL=pooled_url, PATH=str(cluster.programs))
    has_admin_log = "SELECT count(*), to_regclass('django_admin_log') IS NOT NULL FROM armies_army"
    with pytest.raises(RuntimeError, match=r"can't be backed up first.*behind a pooler"):
        pooled.manage_all(["migrate", "armies", "0002"], ["serve", "--port", "0"])
    assert ask(url, has_admin_log) == (10, False), "Nothing is migrated without a backup."

    # A data folder each, as on two machines. Only the first is behind the pooler.
    sites = [
        replace(pooled, data_dir=tmp_path / "one").configured(HEROES_DIRECT_DATABASE_URL=url),
        replace(pooled, data_dir=tmp_path / "two").configured(DATABASE_URL=url),
    ]
    with ExitStack() as stack:
        with ThreadPoolExecutor(2) as threads:
            servers = list(threads.map(stack.enter_context, [site.serve() for site in sites]))
        assert sum("Admin password" in server.output for server in servers) == 1
        assert ask(url, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == (0,)
        through_pooler, client = (stack.enter_context(Client(server)) for server in servers)
        assert through_pooler.post("/cards/new/").status == 302
        assert_outlives_a_restart(cluster, client, servers[1])

    # Neither was given a key, so the first to start has left its own in the database.
    assert len({(site.data_dir / "secret-key").read_text() for site in sites}) == 1
    [backup] = tmp_path.glob("*/backups/*")
    with scratch_database(cluster.url) as restored:
        restore = [cluster.programs / "pg_restore", "--no-owner", "--single-transaction"]
        subprocess.run([*restore, "--dbname", restored, backup], check=True)
        assert ask(restored, has_admin_log) == (10, False)


def assert_outlives_a_restart(cluster, client, server):
    def statuses(times=1):
        requests = range(times)
        pages = {
            client.get(path).status for _ in requests for path in ("/healthz", "/battles/rules/")
        }
        return pages | {client.post("/cards/new/").status for _ in requests}

    assert statuses() == {200, 302}
    cluster.stop()
    try:
        assert statuses() == {503}
        logged = server.output
        assert statuses(10) == {503}
        assert server.output == logged
    finally:
        cluster.start()
    assert statuses() == {200, 302}
    # No request has seen this one, so each thread finds its connection dead.
    cluster.stop("immediate")
    cluster.start()
    assert statuses() == {200, 302}


@pytest.fixture
def dump(cluster, monkeypatch, django_db_blocker, tmp_path):
    """Dumps the database at a URL as `backup` would, and returns the file."""
    monkeypatch.setenv("PATH", str(cluster.programs))

    def dump(url):
        monkeypatch.setenv("DATABASE_URL", url)
        connection = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
        monkeypatch.setattr(postgres, "connection", connection)
        with django_db_blocker.unblock(), closing(connection):
            postgres.dump_to(file := tmp_path / "backup.dump")
        return file

    return dump


def test_the_address_may_be_in_the_query(dump, cluster):
    query = f"host=127.0.0.1&port={cluster.port}&user=postgres&pool=1"
    assert dump(f"postgres:///postgres?{query}").read_bytes().startswith(b"PGDMP")


@pytest.mark.full
def test_a_pooler_is_bypassed_for_the_dump(dump, url, pooled_url, settings, monkeypatch):
    monkeypatch.setenv("HEROES_DIRECT_DATABASE_URL", url)
    settings.DIRECT_DATABASE = environment.postgres("HEROES_DIRECT_DATABASE_URL")
    assert dump(pooled_url).read_bytes().startswith(b"PGDMP")
    assert "public" in ask(pooled_url, "SHOW search_path")[0]


def test_a_missing_or_newer_pg_dump_is_refused(dump, cluster, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BackupError, match="not on the PATH"):
        dump(cluster.url)
    (program := tmp_path / "pg_dump").write_text("#!/bin/sh\necho 'pg_dump (PostgreSQL) 99.1'\n")
    program.chmod(0o755)
    with pytest.raises(BackupError, match=r"version 99, and PostgreSQL \d+ could not restore"):
        dump(cluster.url)
