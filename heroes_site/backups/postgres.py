import os
import re
import shutil
import subprocess
from pathlib import Path

from django.conf import settings
from django.db import connection

from heroes_site.backups.errors import BackupError


def dump_to(destination: Path) -> None:
    if not (program := shutil.which("pg_dump")):
        raise BackupError("PostgreSQL's pg_dump is not on the PATH")
    _check_version(program)
    address, secrets = _address()
    options = ("--no-password", "--format=custom", f"--file={destination}")
    _run(program, *options, "--dbname", address, **secrets)


def _check_version(program: str) -> None:
    """An older pg_dump refuses by itself. A newer one writes what the server can't take back."""
    server = connection.get_database_version()[0]
    found = re.search(r"\(PostgreSQL\) (\d+)", _run(program, "--version"))
    if found and int(found[1]) > server:
        raise BackupError(
            f"{program} is of version {found[1]}, and PostgreSQL {server} could not restore what "
            f"it writes. Put the pg_dump of version {server} first on the PATH"
        )


def _address() -> tuple[str, dict[str, str]]:
    """A connection string, and the variables that keep the password off the command line."""
    # psycopg is installed only with PostgreSQL.
    from psycopg.conninfo import make_conninfo

    if not (database := settings.DIRECT_DATABASE) and _is_behind_pooler():
        raise BackupError(
            "the database is behind a pooler, whose connections pg_dump would spoil for the site. "
            "Set HEROES_DIRECT_DATABASE_URL to the address of PostgreSQL itself"
        )
    database = database or connection.settings_dict
    address = {key.lower(): database[key] for key in ("USER", "HOST", "PORT") if database[key]}
    secrets = {"PGPASSWORD": database["PASSWORD"]} if database["PASSWORD"] else {}
    return make_conninfo(dbname=database["NAME"], **address, **database["OPTIONS"]), secrets


def _is_behind_pooler() -> bool:
    """A pooler greets its clients with a process id of its own making."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return bool(cursor.fetchone() != (connection.connection.info.backend_pid,))


def _run(*command: str | Path, **variables: str) -> str:
    result = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        raise BackupError(" ".join(result.stderr.split()))
    return result.stdout
