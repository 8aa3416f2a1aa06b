"""The least of a browser: cookies, CSRF tokens and one kept-alive connection."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import unescape
from http.client import HTTPConnection, HTTPException, HTTPMessage
from http.cookies import SimpleCookie
from typing import Self
from urllib.parse import urlencode

from django.utils.crypto import get_random_string

from sandbox.harness.server import Server

_TIMEOUT_SECONDS = 60


class NoAnswerError(Exception):
    """The request may or may not have been carried out."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def location(self) -> str:
        return self.headers.get("Location", "")

    def field(self, name: str) -> str:
        """The value of the page's first field of this name; empty if there is none."""
        match = re.search(f'name="{re.escape(name)}"[^>]*? value="([^"]*)"', self.text)
        return unescape(match[1]) if match else ""


class Client:
    """For one thread at a time. It follows no redirects, and never sends a request again."""

    def __init__(
        self,
        server: Server,
        cookies: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        # Django checks only that the cookie and the header agree, so no form need be fetched.
        self.cookies = {"csrftoken": get_random_string(32), **(cookies or {})}
        self.headers = dict(headers or {})
        self._connection = HTTPConnection(server.host, server.port, timeout=_TIMEOUT_SECONDS)
        self._failure: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def get(self, path: str) -> Response:
        self.send("GET", path)
        return self.receive()

    def post(
        self,
        path: str,
        form: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        self.send("POST", path, form, headers)
        return self.receive()

    def send(
        self,
        method: str,
        path: str,
        form: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """Does not wait for the answer. If it fails, `receive` says so."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        body, sent = None, {"Cookie": cookies}
        if method == "POST":
            body = urlencode(form or {}, doseq=True).encode()
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            sent["X-CSRFToken"] = self.cookies["csrftoken"]
        self._failure = None
        try:
            self._connection.request(
                method, path, body, {**sent, **self.headers, **(headers or {})}
            )
        except (OSError, HTTPException) as error:
            self._failure = error

    def receive(self) -> Response:
        try:
            if self._failure:
                raise self._failure
            answer = self._connection.getresponse()
            response = Response(answer.status, answer.headers, answer.read())
        except (OSError, HTTPException) as error:
            self.close()
            raise NoAnswerError(repr(error)) from error
        self._keep_cookies(response)
        return response

    def _keep_cookies(self, response: Response) -> None:
        for header in response.headers.get_all("Set-Cookie", []):
            for name, cookie in SimpleCookie(header).items():
                if cookie["max-age"] == "0":
                    self.cookies.pop(name, None)
                else:
                    self.cookies[name] = cookie.coded_value
