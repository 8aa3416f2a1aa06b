"""Reads the environment for the settings. A bad value stops the site with a line that names it."""

import os
import re
import secrets
import tempfile
import warnings
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parent
#: A wheel carries templates/, static/ and locale/ inside this package; a checkout, beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent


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
    match = re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?", value)
    if not match or int(match[2] or 0) > 65535:
        raise ImproperlyConfigured(
            f"HEROES_URL must look like https://heroes.example.org, not {value!r}."
        )
    return urlsplit(value)


def trusted_proxy() -> str:
    """Waitress compares addresses as text, so a name would silently never match."""
    if (value := text("HEROES_TRUSTED_PROXY")) in ("", "*"):
        return value
    try:
        return str(ip_address(value))
    except ValueError:
        raise ImproperlyConfigured(
            f"HEROES_TRUSTED_PROXY must be one IP address or *, not {value!r}."
        ) from None


def database(folder: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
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
    config = _parse_postgres_url(url)
    if not config.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name, "
            "with any # / ? or @ in the password percent-encoded."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured('DATABASE_URL needs: pip install "psycopg[binary]"')
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config}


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
    if not site_url():
        raise ImproperlyConfigured("EMAIL_URL needs HEROES_URL, for the links in the letters.")
    if url.partition(":")[0] not in environ.Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587.")
    return dict(environ.Env.email_url_config(url))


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
