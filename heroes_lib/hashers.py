"""Django's own password hash, worked out for one request at a time."""

import threading
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher

_hashing = threading.Lock()


class OneAtATimeHasher(PBKDF2PasswordHasher):
    """Hashing lets other threads run, so a burst of sign-ins would take every core from pages."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        with _hashing:
            return super().encode(*args, **kwargs)
