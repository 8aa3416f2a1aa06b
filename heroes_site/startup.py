"""What `serve` does before it takes requests. Each step is quick when there is nothing to do."""

import hashlib
from itertools import count
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.utils.crypto import get_random_string

from armies.models import Commander

_UNMISTAKABLE_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def collect_static_files() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            stat = Path(storage.path(name)).stat()
            digest.update(f"{name} {stat.st_size} {stat.st_mtime_ns}".encode())
    stamp = settings.DATA_DIR / "static.fingerprint"
    collected = stamp.exists() and (settings.STATIC_ROOT / "staticfiles.json").exists()
    if not collected or stamp.read_text() != digest.hexdigest():
        # Cleared first, as collectstatic would keep a changed file whose date is older.
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())


def create_admin() -> tuple[str, str] | None:
    """The new admin's name and password, where the site had none who could sign in."""
    if Commander.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists():
        return None
    names = (f"admin{number or ''}" for number in count())
    name = next(name for name in names if not Commander.objects.named(name).exists())
    password = get_random_string(16, _UNMISTAKABLE_LETTERS)
    Commander.objects.create_superuser(name, password=password)
    return name, password
