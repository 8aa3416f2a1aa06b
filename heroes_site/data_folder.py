"""The folder that holds a site's own files: its settings, key, database and backups."""

import os
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parent
#: A wheel carries templates/, static/ and locale/ inside this package; a checkout, beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent

SETTINGS_FILE = "settings.env"
KEY_FILE = "secret-key"
DATABASE_FILE = "heroes.sqlite3"
#: Present once the site's data is in PostgreSQL, so that a leftover SQLite file isn't taken for it.
ON_POSTGRESQL = "on-postgresql"
_PRIVATE = (SETTINGS_FILE, KEY_FILE, f"{DATABASE_FILE}*", "backups/*.sqlite3", "backups/*.dump")


def prepare() -> Path:
    default = platformdirs.user_data_path("heroes", False) if INSTALLED else ASSETS_DIR / "var"
    folder = Path(os.environ.get("HEROES_DATA_DIR", "").strip() or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't write to the data folder {folder} ({error.strerror}). "
            "Set HEROES_DATA_DIR to a folder that you can write to."
        ) from None
    _make_private(path for pattern in _PRIVATE for path in folder.glob(pattern))
    return folder


def _make_private(paths: Iterable[Path]) -> None:
    for path in paths:
        # Some file systems have no modes, and only its owner can change a file's.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def private_file(path: Path) -> Path:
    """Makes it, empty, unless it exists."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path


def generated_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        if not private_file(path).stat().st_size:
            # Appending lets servers that start together agree: each reads the first line.
            with path.open("a") as file:
                file.write(secrets.token_urlsafe(50) + "\n")
        return path.read_text().partition("\n")[0]
    except OSError as error:
        raise ImproperlyConfigured(f"Can't use {path} ({error.strerror}).") from None
