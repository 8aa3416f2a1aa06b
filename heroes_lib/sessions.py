"""A session engine in which no request can undo another's write.

Django's own engine saves whatever it read at the start of the request, so a slow request can
rewind a game. This one saves only the keys that it changed, into the row locked and read afresh.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import deepcopy
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.core.handlers.exception import response_for_exception
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone


class LockingSessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key)
        #: The data as the database last had it.
        self._stored: dict[str, Any] = {}
        #: What this request had read of a row that was gone when it came to be locked.
        self._vanished: dict[str, Any] = {}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A transaction in which this session is fresh and nobody else can change it."""
        key, stored, modified = self.session_key, self._stored, self.modified
        try:
            with transaction.atomic():
                self._lock_and_refresh()
                yield
                if self._data != self._stored:
                    self._write()
        except BaseException:
            # The transaction is undone, so the middleware must find nothing of it to save.
            self._session_key, self._stored, self.modified = key, stored, modified
            self.__dict__.pop("_session_cache", None)
            raise

    def load(self) -> dict[str, Any]:
        data = self._read(Session.objects.all())
        self._stored = deepcopy(data)
        return data

    def save(self, must_create: bool = False) -> None:
        if must_create or self.session_key is None:
            self._write(must_create)
        elif self._data != self._stored:
            with self.locked():
                if self.session_key is None:
                    raise UpdateError

    def cycle_key(self) -> None:
        with self.locked():
            if self.session_key is None:
                # The first of a double click on "Sign in" has taken the row, but the browser
                # will keep only the cookie from this answer.
                self.update(self._vanished)
                self.after_duplication()
            super().cycle_key()

    def after_duplication(self) -> None:
        """Called when this session's data has come to live in two sessions."""

    def flush(self) -> None:
        with self.locked():
            super().flush()
            self._stored = {}

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.items())

    def _read(self, sessions: QuerySet[Session]) -> dict[str, Any]:
        for row in sessions.filter(pk=self.session_key, expire_date__gt=timezone.now()):
            return self.decode(row.session_data)
        self._session_key = None
        return {}

    def _write(self, must_create: bool = False) -> None:
        if must_create or self.session_key is None:
            super().save(must_create)
        else:
            # The row is locked, so Django's savepoint and its check that the row exists can go.
            row = Session.objects.filter(pk=self.session_key)
            row.update(session_data=self.encode(self._data), expire_date=self.get_expiry_date())
        self._stored = deepcopy(self._data)

    def _lock_and_refresh(self) -> None:
        if self.session_key is None:
            return
        ours = self.__dict__.get("_session_cache", self._stored)
        fresh = self._read(Session.objects.select_for_update())
        if self.session_key is None:
            self._vanished = ours
        removed = self._stored.keys() - ours.keys()
        changed = {
            key: value for key, value in ours.items() if (key, value) not in self._stored.items()
        }
        self._stored = deepcopy(fresh)
        self._session_cache = {key: fresh[key] for key in fresh.keys() - removed} | changed


class SessionMiddleware(middleware.SessionMiddleware):
    """Keeps a server error from parting the browser from its session, and so from its game.

    After an error Django withholds a new key though the old row is gone, and deletes the cookie
    of a flushed session though the flush may have been rolled back.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 500:
            try:
                return super().process_response(request, response)
            except (SessionInterrupted, DatabaseError) as error:
                response = response_for_exception(request, error)
        key = request.session.session_key
        if key and key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def locked_session(request: HttpRequest) -> AbstractContextManager[None]:
    """Saves an account and its session together. Hash passwords before it: that is slow."""
    assert isinstance(request.session, LockingSessionStore)
    return request.session.locked()
