"""httpx, with the cookies and the CSRF token of a browser."""

import re
from collections.abc import Mapping
from html import unescape
from http.cookies import SimpleCookie
from typing import Any, Self

import httpx
from django.utils.crypto import get_random_string

from sandbox.harness.server import Server


class Response:
    def __init__(self, answer: httpx.Response) -> None:
        self.status, self.headers = answer.status_code, answer.headers
        self.body, self.text, self.size = answer.content, answer.text, answer.num_bytes_downloaded
        self.location: str = answer.headers.get("Location", "")

    def field(self, name: str) -> str:
        """The value of the page's first field of this name; empty if there is none."""
        match = re.search(f'name="{re.escape(name)}"[^>]*? value="([^"]*)"', self.text)
        return unescape(match[1]) if match else ""


class Client:
    """It follows no redirects, and never sends a request again."""

    def __init__(
        self,
        server: Server,
        cookies: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        # Django checks only that the cookie and the header agree, so no form need be fetched.
        # Not httpx's jar, which keeps secure cookies from a server that we speak to as its proxy.
        self.cookies = {"csrftoken": get_random_string(32), **(cookies or {})}
        self.headers = {"Accept-Encoding": "identity", **(headers or {})}
        self._http = httpx.Client(
            base_url=f"http://{server.host}:{server.port}",
            timeout=600,
            # There is no TLS, and loading certificates would slow every client's start.
            verify=False,
            trust_env=False,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def get(self, path: str) -> Response:
        return self.request("GET", path)

    def post(
        self,
        path: str,
        form: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        return self.request("POST", path, form, headers)

    def request(
        self,
        method: str,
        path: str,
        form: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        sent = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            **self.headers,
            **(headers or {}),
        }
        answer = self._http.request(method, path, data=form, headers=sent)
        for header in answer.headers.get_list("Set-Cookie"):
            for name, cookie in SimpleCookie(header).items():
                self.cookies[name] = cookie.coded_value
                if cookie["max-age"] == "0":
                    del self.cookies[name]
        return Response(answer)
