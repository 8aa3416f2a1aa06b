"""`run.py` in a checkout of its own, whose .venv borrows the packages that the tests run on."""

import json
import runpy
import shutil
import site
import sys
import sysconfig
import venv
from dataclasses import replace
from pathlib import Path

import pytest

from sandbox.harness.site import ROOT


@pytest.fixture
def checkout(tmp_path):
    for name in ("run.py", "manage.py", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    venv.create(tmp_path / ".venv", symlinks=True)
    borrowed = "\n".join([str(ROOT), *site.getsitepackages()])
    (packages_of(tmp_path) / "borrowed.pth").write_text(borrowed)
    return tmp_path


def packages_of(checkout):
    return Path(sysconfig.get_path("purelib", "venv", {"base": checkout / ".venv"}))


def test_it_installs_once_and_passes_on_arguments_and_the_exit_status(checkout, sqlite_site):
    offline = sqlite_site.configured(PIP_NO_INDEX="1")
    run_py = replace(offline, program=(sys.executable, str(checkout / "run.py")))
    (record := checkout / "game.json").write_text('{"rules": "battle", "deck": "5D 7C"}')

    first = run_py.run("replay", record)
    assert "Installing the site packages" in first.stderr
    assert json.loads(first.stdout)["table"] == ["5D", "7C"]

    second = run_py.run("--port", "70000")
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr == "CommandError: The port must be between 0 and 65535, not 70000.\n"


@pytest.mark.full
def test_a_venv_left_by_another_python_is_not_used(checkout):
    venv_works = runpy.run_path(checkout / "run.py")["venv_works"]
    assert venv_works()
    # The system's Python has moved on, and looks for packages under its own version.
    packages = packages_of(checkout)
    packages.parent.rename(packages.parent.with_name("python3.0"))
    assert not venv_works()
    shutil.rmtree(checkout / ".venv")
    assert not venv_works()
