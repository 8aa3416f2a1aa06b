"""Reads the environment for the settings. A bad value stops the site with a line that names it."""

import os
import re
import secrets
import tempfile
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit

import environ
import idna
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from heroes_lib.addresses import plain_address

PACKAGE_DIR = Path(__file__).resolve().parent
#: A wheel carries templates/, static/ and locale/ inside this package; a checkout, beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
#: PostgreSQL's names for the parts of an address, and Django's.
_ADDRESS_PARTS = {"dbname": "NAME", **{n: n.upper() for n in ("host", "port", "user", "password")}}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in {"1", "on", "true", "yes", "", "0", "off", "false", "no"}:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in {"1", "on", "true", "yes"}


def data_dir() -> Path:
    default = platformdirs.user_data_path("heroes", False) if INSTALLED else ASSETS_DIR / "var"
    folder = Path(text("HEROES_DATA_DIR") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't write to the data folder {folder} ({error.strerror}). "
            "Set HEROES_DATA_DIR to a folder that you can write to."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    if key := text("HEROES_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            # Appending lets servers that start together agree: each reads the first line.
            with path.open("a") as file:
                file.write(secrets.token_urlsafe(50) + "\n")
        return path.read_text().partition("\n")[0]
    except OSError as error:
        raise ImproperlyConfigured(f"Can't use {path} ({error.strerror}).") from None


def site_url() -> SplitResult | None:
    if not (value := text("HEROES_URL").lower()):
        return None
    url = _as_browsers_send_it(value)
    match = re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?", url, re.ASCII)
    if not match or int(match[2] or 0) > 65535:
        raise ImproperlyConfigured(
            f"HEROES_URL must look like https://heroes.example.org, not {value!r}."
        )
    return urlsplit(url)


def _as_browsers_send_it(url: str) -> str:
    """The host of https://герои.рф is xn--c1aejxj.xn--p1ai."""
    if url.isascii():
        return url
    try:
        return re.sub("(?<=//)[^:/]+", lambda host: idna.encode(host[0], uts46=True).decode(), url)
    except idna.IDNAError:
        return ""


def trusted_proxy() -> str:
    """Waitress compares addresses as text, so a name would silently never match."""
    if (value := text("HEROES_TRUSTED_PROXY")) in ("", "*"):
        return value
    if not (address := plain_address(value)):
        raise ImproperlyConfigured(
            f"HEROES_TRUSTED_PROXY must be one IP address or *, not {value!r}."
        )
    return address


def cookie_prefix() -> str:
    value = text("HEROES_COOKIE_PREFIX")
    # Browsers give a meaning of their own to names that begin with __Host- and the like.
    if not re.fullmatch(r"([a-zA-Z0-9][\w.-]{0,31})?", value, re.ASCII):
        raise ImproperlyConfigured(
            f"HEROES_COOKIE_PREFIX must be a short Latin word such as heroes_, not {value!r}."
        )
    return value


def database(folder: Path) -> dict[str, Any]:
    if not text("DATABASE_URL"):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "heroes.sqlite3",
            "CONN_MAX_AGE": None,
            # Writers queue at BEGIN instead of failing when a read turns into a write.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    return {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        # They don't survive a pooler such as PgBouncer.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        **postgres("DATABASE_URL"),
    }


def postgres(name: str) -> dict[str, Any]:
    if not (url := text(name)):
        return {}
    config = _parse_postgres_url(url)
    options = config.setdefault("OPTIONS", {})
    # As in PostgreSQL's own tools, the query may give any part of the address.
    for part in _ADDRESS_PARTS.keys() & options.keys():
        config[_ADDRESS_PARTS[part]] = str(options.pop(part))
    if not config.get("NAME"):
        raise ImproperlyConfigured(
            f"{name} must look like postgres://user:password@host/name, "
            "with any # / ? or @ in the password percent-encoded."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(f'{name} needs: pip install "psycopg[binary]"')
    # Each of the server's threads keeps its connection, which is a pool already.
    options.pop("pool", None)
    options.setdefault("connect_timeout", 5)
    return config


def _parse_postgres_url(url: str) -> dict[str, Any]:
    """Empty for a bad URL. The parser's own complaints would print the password."""
    if not url.startswith(("postgres://", "postgresql://")):
        return {}
    try:
        with warnings.catch_warnings(action="ignore"):
            return dict(environ.Env.db_url_config(url))
    except ValueError:
        return {}


def mail() -> dict[str, Any]:
    if not (url := text("EMAIL_URL")):
        return {}
    if not (site := site_url()):
        raise ImproperlyConfigured("EMAIL_URL needs HEROES_URL, for the links in the letters.")
    # Everything before the last @ is the name and password, whatever characters it has.
    url = re.sub("(?<=://).*(?=@)", lambda login: quote(login[0], safe=":%"), url, count=1)
    try:
        config = dict(environ.Env.email_url_config(url))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587."
        ) from None
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise ImproperlyConfigured(
            "EMAIL_URL can have only ASCII in the name and password, with % written as %25."
        )
    return config | {"DEFAULT_FROM_EMAIL": text("HEROES_MAIL_FROM") or f"heroes@{site.hostname}"}


def rate_limits(**defaults: tuple[int, int]) -> dict[str, tuple[int, int]]:
    """Requests allowed in so many seconds, as changed by HEROES_RATE_LIMITS."""
    limits = dict(defaults)
    for item in filter(None, re.split("[,;]", "".join(text("HEROES_RATE_LIMITS").lower().split()))):
        match = re.fullmatch(r"(\w+)=([1-9]\d{0,8})/([1-9]\d{0,6})", item)
        if not match or match[1] not in defaults:
            raise ImproperlyConfigured(
                f"HEROES_RATE_LIMITS has {item!r}; write NAME=REQUESTS/SECONDS, "
                f"where NAME is one of {', '.join(defaults)}."
            )
        limits[match[1]] = (int(match[2]), int(match[3]))
    return limits
