#!/usr/bin/env python3
"""Runs the site from a checkout, with nothing installed but Python.

python3 run.py [--host H] [--port P]    serve the site
python3 run.py test [pytest options]    run the tests
python3 run.py COMMAND ...              run a manage.py command
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(label: str, *pip_arguments: str) -> None:
    """Install into .venv, unless these requirements are there already."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    fingerprint = hashlib.sha256(wanted + repr(pip_arguments).encode()).hexdigest()
    stamp = VENV / f"installed-{label}"
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Installing the {label} packages into .venv...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(
        [*pip, *pip_arguments], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit("Could not install the packages: see pip's message above.")
    stamp.write_text(fingerprint)


def venv_works() -> bool:
    """After an upgrade of Python, the old .venv fails to start or to find its packages."""
    try:
        return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def create_venv() -> None:
    try:
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {VENV} (on Debian and Ubuntu, install python3-venv): {error}")


def uses_postgresql() -> bool:
    folder = Path(os.environ.get("HEROES_DATA_DIR", "").strip() or ROOT / "var").expanduser()
    try:
        settings = (folder / "settings.env").read_bytes()
    except OSError:
        settings = b""
    return bool(
        os.environ.get("DATABASE_URL") or re.search(rb"(?im)^[^#\n]*DATABASE_URL", settings)
    )


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")
    if not venv_works():
        create_venv()
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("development", "-r", "requirements-dev.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("site", "-r", "requirements.txt")
        if uses_postgresql():
            install("PostgreSQL", "psycopg[binary]>=3.2,<4")
        if not arguments or arguments[0].startswith("-"):
            arguments = ["serve", *arguments]
        command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
        os.environ["HEROES_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} run.py"
    if os.name != "nt":
        # Becoming the command lets signals and the exit status pass straight through.
        os.execv(PYTHON, command)
    # Ctrl+C reaches the command too. If it stopped this script, the command would be killed.
    signal.signal(signal.SIGINT, lambda *details: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
