"""A small site as each release left it: `VERSION.sql`, and `VERSION.json` on how to open it.

`python -m tests.operations.release` writes both for the version in pyproject.toml. The files of
a published version never change: they stand for the databases that people have.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

FOLDER = Path(__file__).parent
SECRET_KEY = "The key that signs the sessions in the release fixtures, and nothing else."


def unpack(release: Path, data_dir: Path) -> Path:
    """Makes the data folder that the release left, and returns its database."""
    data_dir.mkdir()
    (data_dir / "secret-key").write_text(f"{SECRET_KEY}\n")
    with closing(sqlite3.connect(path := data_dir / "heroes.sqlite3")) as database:
        database.executescript("PRAGMA synchronous=OFF;" + release.read_text("utf-8"))
    return path
