"""The generated key is kept in the database too, as the sessions there open with no other."""

from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError

from heroes_site import environment, notes
from heroes_site.data_folder import KEY_FILE, private_file

NOTE = "secret key"


def put_in_backups() -> None:
    """Where the database takes no writes, a backup without the key is better than none."""
    with suppress(DatabaseError, OSError):
        agree_with_database()


def agree_with_database() -> None:
    """A database from elsewhere brings its own key. One that the host has set is never stored."""
    if environment.text("HEROES_SECRET_KEY"):
        notes.write(NOTE, "")
    elif not (stored := notes.read(NOTE)):
        notes.write(NOTE, settings.SECRET_KEY)
    elif stored != settings.SECRET_KEY:
        path = settings.DATA_DIR / KEY_FILE
        (new := private_file(path.with_suffix(".new"))).write_text(f"{stored}\n")
        new.replace(path)
        settings.SECRET_KEY = stored
        old_prefix, prefix = settings.COOKIE_PREFIX, environment.cookie_prefix(stored)
        settings.COOKIE_PREFIX = prefix
        for name in ("SESSION_COOKIE_NAME", "CSRF_COOKIE_NAME", "LANGUAGE_COOKIE_NAME"):
            setattr(settings, name, prefix + getattr(settings, name).removeprefix(old_prefix))
