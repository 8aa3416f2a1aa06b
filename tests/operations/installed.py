"""Tries an installed `heroes` command: `python -m tests.operations.installed PATH/TO/heroes`."""

import re
import sys
import tempfile
from pathlib import Path

from sandbox.harness.client import Client
from sandbox.harness.site import Site

PAGES = ["/", "/cards/", "/cards/daily/", "/battles/rules/", "/accounts/signup/", "/admin/login/"]


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


def check_pages(client):
    for path in PAGES:
        page = client.get(path)
        assert page.status == 200, path
        for url in re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text):
            asset = client.get(url)
            assert (asset.status, "immutable" in asset.headers["Cache-Control"]) == (200, True), url
    assert re.search(r"/static/css/site\.[0-9a-f]{12}\.css", client.get("/").text)


def check_russian(client):
    """Django has no translation of its own for this heading, so it is from the package."""
    client.headers["Accept-Language"] = "ru"
    heading = re.search(r"<h1.*?</h1>", client.get("/cards/rules/").text, re.DOTALL)[0]
    assert re.search("[а-я]", heading), heading


def check_workers(client):
    assert client.post("/cards/new/", {"winnable": "on"}).status == 302


def check_installation(program, home):
    (elsewhere := home / "elsewhere").mkdir()
    per_user = {"HEROES_DATA_DIR": "", "XDG_DATA_HOME": str(home)}
    site = Site(home / "heroes", per_user, (str(program),), elsewhere)
    venv = program.parents[1]
    installed = files_in(venv)

    with site.serve() as server, Client(server) as client:
        check_pages(client)
        check_russian(client)
        check_workers(client)
        assert "heroes changepassword admin" in server.output
    assert (site.data_dir / "heroes.sqlite3").exists()
    assert (files_in(venv), files_in(elsewhere)) == (installed, set())

    manifest = site.data_dir / "static" / "staticfiles.json"
    collected_at = manifest.stat().st_mtime_ns
    with site.serve():
        assert manifest.stat().st_mtime_ns == collected_at, "A later start collected again."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check_installation(Path(sys.argv[1]), Path(folder))
    print("The installed site works.")
