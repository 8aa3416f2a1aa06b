"""What migrations that rewrite sessions share. Like them, it never changes once released."""

from collections.abc import Iterator
from typing import Any

from django.contrib.sessions.backends.db import SessionStore


def edited_sessions(apps: Any) -> Iterator[dict[str, Any]]:
    """Yields the data of each session, and stores what the caller has changed in it."""
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    for key in list(sessions.values_list("pk", flat=True)):
        row = sessions.filter(pk=key)
        stored = store.decode(row.get().session_data)
        yield (data := dict(stored))
        if data != stored:
            row.update(session_data=store.encode(data))


def make_guests(apps: Any, keys: set[str]) -> None:
    guest = apps.get_model("accounts", "Guest")
    guest.objects.bulk_create((guest(key=key) for key in keys if key), 500, ignore_conflicts=True)
