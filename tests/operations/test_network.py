"""Behind an HTTPS proxy, on a home network, and as one of several servers."""

import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest

from heroes_site.server import THREADS
from sandbox.harness.client import Client
from sandbox.harness.postgres import scratch_database

PUBLIC_URL = "https://heroes.example.org"
FROM_PROXY = {"Host": "heroes.example.org", "Origin": PUBLIC_URL, "X-Forwarded-Proto": "https"}


def test_the_https_configuration_passes_the_deployment_check(sqlite_site):
    public = sqlite_site.configured(
        HEROES_URL=PUBLIC_URL, DJANGO_SETTINGS_MODULE="heroes_site.settings"
    )
    assert "no issues" in public.manage("check", "--deploy", "--fail-level", "WARNING")


def test_behind_an_https_proxy(site):
    public = site.configured(HEROES_URL=PUBLIC_URL, HEROES_RATE_LIMITS="deal=1/3600")

    def start_a_game(visitor):
        with Client(server, headers=FROM_PROXY | {"X-Forwarded-For": visitor}) as client:
            return client.post("/cards/new/")

    with public.serve() as server:
        started = start_a_game("192.0.2.1")
        assert started.location == "/cards/"
        assert "Secure" in started.headers["Set-Cookie"]
        assert "max-age" in started.headers["Strict-Transport-Security"]
        # Visitors are told apart, by the address that the proxy added and not by one they sent.
        assert start_a_game("192.0.2.2").status == 302
        assert start_a_game("192.0.2.3, 192.0.2.1").status == 429
        with Client(server, headers={"Host": "heroes.example.org"}) as plain:
            assert plain.get("/").location == f"{PUBLIC_URL}/"
            assert plain.get("/healthz").status == 200
        with Client(server, headers=FROM_PROXY | {"Host": "other.example.org"}) as stranger:
            assert stranger.get("/").status == 400


def test_plain_http_works_on_a_home_network(site):
    # To the server this is an address on a network, yet nothing outside can reach it.
    address = "127.0.0.2"
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip(f"This system has no {address}")
    at_home = {"Host": "attic.local:8000", "Origin": "http://attic.local:8000"}
    with site.serve("--host", address) as server, Client(server, headers=at_home) as client:
        assert "Secure" not in client.post("/cards/new/").headers["Set-Cookie"]
        assert client.get("/cards/").field("step") == "0"


def test_servers_share_one_rate_limit(site):
    def start_a_game(server):
        with Client(server) as client:
            return client.post("/cards/new/").status

    limited = site.configured(HEROES_RATE_LIMITS="deal=5/3600")
    with limited.serve() as first, limited.serve() as second, ThreadPoolExecutor(16) as threads:
        assert Counter(threads.map(start_a_game, [first, second] * 8)) == {302: 5, 429: 11}


def test_servers_that_start_together_prepare_once_and_outlive_a_database_restart(
    sqlite_site, cluster, tmp_path
):
    with scratch_database(cluster.url) as url, ExitStack() as stack:
        # A data folder each, as on two machines.
        shared = sqlite_site.configured(DATABASE_URL=url)
        starts = [replace(shared, data_dir=tmp_path / name).serve() for name in ("one", "two")]
        with ThreadPoolExecutor(2) as threads:
            servers = list(threads.map(stack.enter_context, starts))
        assert sum("Admin password" in server.output for server in servers) == 1

        client = stack.enter_context(Client(servers[0]))

        def health():
            # Enough requests to reach each of the server's threads, which has its own connection.
            return {client.get("/healthz").status for _ in range(2 * THREADS)}

        assert health() == {200}
        cluster.stop()
        try:
            assert health() == {503}
        finally:
            cluster.start()
        assert health() == {200}
        cluster.stop()
        cluster.start()
        assert health() == {200}
