"""An installation of the site that keeps away from the developer's own data."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import django

from sandbox.harness.postgres import scratch_database
from sandbox.harness.server import Server, serving

ROOT = Path(__file__).resolve().parents[2]
_LEFT_OUT = (
    *("HEROES_", "DATABASE_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE"),
    # With this, every process would compile the whole site again.
    "PYTHONDONTWRITEBYTECODE",
)


@dataclass(frozen=True)
class Site:
    data_dir: Path
    variables: Mapping[str, str] = field(default_factory=dict)
    program: tuple[str, ...] = (sys.executable, str(ROOT / "manage.py"))
    working_dir: Path | None = None

    def configured(self, **variables: str) -> "Site":
        return replace(self, variables={**self.variables, **variables})

    @property
    def environment(self) -> dict[str, str]:
        kept = {key: os.environ[key] for key in os.environ if not key.startswith(_LEFT_OUT)}
        # Scripts name the cookies as Django does.
        ours = {"HEROES_DATA_DIR": str(self.data_dir), "HEROES_COOKIE_PREFIX": ""}
        return {**kept, "PYTHONUTF8": "1", **ours, **self.variables}

    def serve(self, *options: str) -> AbstractContextManager[Server]:
        command = [*self.program, "serve", "--port", "0", "--backup-every", "0", *options]
        return serving(command, self.environment, self.working_dir)

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """Runs a management command, which may fail."""
        return subprocess.run(
            [*self.program, *arguments],
            env=self.environment,
            cwd=self.working_dir,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def manage(self, *arguments: str | Path) -> str:
        """Runs a management command that must succeed, and returns what it printed."""
        result = self.run(*arguments)
        if result.returncode:
            raise RuntimeError(f"{arguments[0]} failed:\n{result.stderr}")
        return result.stdout

    def manage_all(self, *commands: Sequence[str | Path]) -> None:
        """Runs several in one process, as starting one takes longer than most commands."""
        calls = "".join(f"; call_command(*{list(map(str, each))!r})" for each in commands)
        self.manage("shell", "-c", f"from django.core.management import call_command{calls}")

    def set_up_django(self) -> None:
        """Points this process at the site's database. Import models only afterwards."""
        environment = {"DJANGO_SETTINGS_MODULE": "heroes_site.settings"} | self.environment
        os.environ.clear()
        os.environ.update(environment)
        django.setup()


@contextmanager
def scratch_site(**variables: str) -> Iterator[Site]:
    """A new site: on SQLite, or in a new database on the server that DATABASE_URL names."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="heroes-site-"))
        if url := os.environ.get("DATABASE_URL"):
            variables["DATABASE_URL"] = stack.enter_context(scratch_database(url))
        yield Site(Path(folder), variables)
