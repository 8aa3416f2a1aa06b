"""A small site as each release left it: `VERSION.sql`, and `VERSION.json` on how to open it.

`python -m tests.operations.release` writes both for the version in pyproject.toml. The files of
a published version never change: they stand for the databases that people have.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
SECRET_KEY = "The key that signs the sessions in the release fixtures, and nothing else."
