"""Behind an HTTPS proxy, and on a home network."""

import re
import resource
import shutil
import socket
import subprocess
import sys

import pytest

from heroes_lib.addresses import network_of
from heroes_site.server import connection_limit
from sandbox.harness.client import Client
from sandbox.harness.site import ROOT

HOST = "xn--c1aejxj.example"
FROM_PROXY = {"Host": HOST, "Origin": f"https://{HOST}", "X-Forwarded-Proto": "https"}


def test_the_https_configuration_passes_the_deployment_check(sqlite_site):
    public = sqlite_site.configured(
        HEROES_URL="https://heroes.example.org", DJANGO_SETTINGS_MODULE="heroes_site.settings"
    )
    assert "no issues" in public.manage("check", "--deploy", "--fail-level", "WARNING")


def test_behind_an_https_proxy_and_beside_another_django_site(started_site):
    public = started_site.configured(
        HEROES_URL="https://герои.example",
        HEROES_RATE_LIMITS="deal=1/3600",
        HEROES_COOKIE_PREFIX="heroes_",
    )

    def start_a_game(visitor):
        with Client(server, headers=FROM_PROXY | {"X-Forwarded-For": visitor}) as client:
            client.get("/cards/new/")
            token = {"X-CSRFToken": client.cookies["heroes_csrftoken"]}
            return client.post("/cards/new/", headers=token)

    with public.serve() as server:
        started = start_a_game("192.0.2.1")
        assert started.location == "/cards/"
        cookies = started.headers.get_list("Set-Cookie")
        assert all(re.match("heroes_.*Secure", cookie) for cookie in cookies)
        assert "max-age" in started.headers["Strict-Transport-Security"]
        # Visitors are told apart, by the address that the proxy added and not by one they sent.
        assert start_a_game("192.0.2.3, 192.0.2.1").status == 429
        # A proxy that listens on IPv6 too spells IPv4 addresses its own way.
        assert start_a_game("::ffff:192.0.2.1").status == 429
        assert start_a_game("::ffff:192.0.2.2").status == 302
        assert start_a_game("::ffff:192.0.2.3").status == 302
        with Client(server, headers={"Host": HOST}) as plain:
            assert plain.get("/").location == f"https://{HOST}/"
            assert plain.get("/healthz").status == 200
        with Client(server, headers=FROM_PROXY | {"Host": "other.example.org"}) as stranger:
            assert stranger.get("/").status == 400


@pytest.mark.parametrize(
    ("spellings", "network"),
    [
        ('192.0.2.1 192.0.2.1:80 ::FFFF:c000:201 "[::ffff:192.0.2.1]:80"', "192.0.2.1"),
        ("2001:db8::1 2001:0DB8:0:0:9::2 [2001:db8::1]:443 2001:db8::1%eth0", "2001:db8::/64"),
        ("unknown 192.0.2 [] :80", "unknown"),
    ],
)
def test_an_address_counts_as_itself_in_any_spelling(spellings, network):
    assert {network_of(spelled) for spelled in spellings.split()} == {network}


def test_plain_http_works_on_a_home_network(started_site):
    # To the server this is an address on a network, yet nothing outside can reach it.
    address = "127.0.0.2"
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip(f"This system has no {address}")
    site = started_site.configured(HEROES_RATE_LIMITS="deal=1/3600")
    at_home = {"Host": "attic.local:8000", "Origin": "http://attic.local:8000"}
    with site.serve("--host", address) as server, Client(server, headers=at_home) as client:
        assert "Secure" not in client.post("/cards/new/").headers["Set-Cookie"]
        assert client.get("/cards/").field("step") == "0"
        # With no proxy, nobody can claim another address.
        with Client(server, headers=at_home | {"X-Forwarded-For": "192.0.2.9"}) as pretender:
            assert pretender.post("/cards/new/").status == 429


@pytest.mark.parametrize(
    ("limits", "asked_for", "connections"),
    [((256, resource.RLIM_INFINITY), [2128], 1000), ((256, 256), [], 64), ((9999, 9999), [], 1000)],
)
def test_connections_fit_the_open_files(monkeypatch, limits, asked_for, connections):
    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits)
    monkeypatch.setattr(resource, "setrlimit", lambda kind, limits: asked.append(limits[0]))
    assert (connection_limit(), asked) == (connections, asked_for)
    monkeypatch.setattr(sys, "platform", "win32")
    assert connection_limit() < 512


@pytest.mark.full
def test_the_systemd_unit_in_the_manual_is_valid(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze was not found")
    unit = re.search(r"```ini\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    # It checks that the program exists.
    (file := tmp_path / "heroes.service").write_text(
        unit.replace("/opt/heroes/bin/heroes", sys.executable)
    )
    result = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
