"""What a host gets without asking, from the README's first command and from a settings file."""

import re
import time

import pytest

from sandbox.harness.client import Client
from sandbox.harness.server import serving


def serving_as_told(site):
    """Without the options and variables that other tests' servers have."""
    environment = site.environment
    del environment["HEROES_COOKIE_PREFIX"]
    return serving([*site.program, "serve", "--port", "0"], environment, site.working_dir)


def test_a_site_backs_itself_up_and_keeps_to_its_own_cookies(started_site):
    neighbours = {"sessionid": "n" * 32, "csrftoken": "n" * 32, "django_language": "en"}
    (settings := started_site.data_dir / "settings.env").touch(0o644)
    with serving_as_told(started_site) as server, Client(server, neighbours) as client:
        client.post("/cards/new/")
        table = client.get("/cards/")
        deadline = time.monotonic() + 60
        while not list(started_site.data_dir.glob("backups/scheduled-*.sqlite3")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        files = [*started_site.data_dir.glob("heroes.*"), *started_site.data_dir.glob("backups/*")]
        assert {path.stat().st_mode & 0o777 for path in [*files, settings]} == {0o600}
        manifest = client.get("/static/app/en.webmanifest")

    assert table.field("step") == "0"
    cookies = dict(client.cookies)
    assert neighbours.items() <= cookies.items()
    ours = {re.sub("^heroes_[0-9a-f]{6}_", "…", name) for name in cookies.keys() - neighbours}
    assert ours == {"…sessionid", "…csrftoken"}
    assert manifest.headers["Content-Type"] == "application/manifest+json"


@pytest.mark.parametrize(
    ("asked", "header"),
    [
        ("", "max-age=31536000"),
        pytest.param(
            "preload", "max-age=31536000; includeSubDomains; preload", marks=pytest.mark.full
        ),
    ],
)
def test_a_proxy_that_drops_the_port_spoils_no_link(started_site, asked, header):
    (started_site.data_dir / "settings.env").write_text(
        f"export HEROES_URL=https://games.example.org:8443\nHEROES_HSTS={asked}\n"
    )
    with started_site.serve() as server:
        for hostname in ("games.example.org", "127.0.0.1:8000"):
            with Client(server, headers={"Host": hostname}) as client:
                assert client.get("/").location == "https://games.example.org:8443/"
                client.headers["X-Forwarded-Proto"] = "https"
                page = client.get("/cards/puzzles/battle-1-0-9D-8C5C-/")
            assert "https://games.example.org:8443/cards/puzzles/" in page.text
            assert page.headers["Strict-Transport-Security"] == header
