"""Reads the host's variables. A bad value stops the site with a line that names it."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

from heroes_lib.addresses import plain_address
from heroes_site.data_folder import DATABASE_FILE, ON_POSTGRESQL, SETTINGS_FILE, private_file

VARIABLES = (
    *("DATABASE_URL", "HEROES_DIRECT_DATABASE_URL", "HEROES_SECRET_KEY"),
    *("HEROES_URL", "HEROES_TRUSTED_PROXY", "HEROES_HSTS", "HEROES_COOKIE_PREFIX"),
    *("EMAIL_URL", "HEROES_MAIL_FROM", "HEROES_RATE_LIMITS", "HEROES_DEBUG"),
)
#: PostgreSQL's names for the parts of an address, and Django's.
_ADDRESS_PARTS = {"dbname": "NAME", **{n: n.upper() for n in ("host", "port", "user", "password")}}
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}


def read_settings_file(folder: Path) -> None:
    """Every command reads it, so all agree with the server. The environment has the last word."""
    path = folder / SETTINGS_FILE
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = [line for line in parse_stream(file) if line.key or line.error]
    except FileNotFoundError:
        return
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"Can't read {path}: {error}") from None
    values = {}
    for line in lines:
        if (name := (line.key or "").upper()) not in VARIABLES or line.value is None:
            # The parser counts from the blank lines before it. The line may hold a password.
            before = line.original.string.removesuffix(line.original.string.lstrip())
            number = line.original.line + before.count("\n")
            raise ImproperlyConfigured(
                f"Line {number} of {path} must be NAME=value, "
                f"where NAME is one of {', '.join(VARIABLES)}."
            )
        values[name] = line.value
    os.environ.update({name: value for name, value in values.items() if not text(name)})


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in {"1", "on", "true", "yes", "", "0", "off", "false", "no"}:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in {"1", "on", "true", "yes"}


def site_url() -> SplitResult | None:
    if not (value := text("HEROES_URL").lower()):
        return None
    url = _as_browsers_send_it(value)
    match = re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?", url, re.ASCII)
    if not match or int(match[2] or 0) > 65535:
        raise ImproperlyConfigured(
            f"HEROES_URL must look like https://heroes.example.org, not {value!r}."
        )
    return urlsplit(re.sub(r"^(http://.*):80/?$|^(https://.*):443/?$", r"\1\2", url))


def _as_browsers_send_it(url: str) -> str:
    """The hostname of https://герои.рф is xn--c1aejxj.xn--p1ai."""
    if url.isascii():
        return url
    try:
        return re.sub("(?<=//)[^:/]+", lambda name: idna.encode(name[0], uts46=True).decode(), url)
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


def hsts() -> str:
    if (value := text("HEROES_HSTS").lower()) not in ("", "subdomains", "preload"):
        raise ImproperlyConfigured(f"HEROES_HSTS must be subdomains or preload, not {value!r}.")
    return value


def cookie_prefix(secret_key: str) -> str:
    """Browsers share cookies between a hostname's ports, so each site needs names of its own."""
    own = hashlib.sha256(f"cookie names {secret_key}".encode()).hexdigest()[:6]
    value = os.environ.get("HEROES_COOKIE_PREFIX", f"heroes_{own}_").strip()
    # Browsers give a meaning of their own to names that begin with __Host- and the like.
    if not re.fullmatch(r"([a-zA-Z0-9][\w.-]{0,31})?", value, re.ASCII):
        raise ImproperlyConfigured(
            f"HEROES_COOKIE_PREFIX must be a short Latin word such as heroes_, not {value!r}."
        )
    return value


def database(folder: Path) -> dict[str, Any]:
    if not text("DATABASE_URL"):
        if (folder / ON_POSTGRESQL).exists():
            raise ImproperlyConfigured(
                "This site's data is in PostgreSQL, but DATABASE_URL is not set. Put it in "
                f"{folder / SETTINGS_FILE}. To use SQLite instead, delete {folder / ON_POSTGRESQL}."
            )
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": private_file(folder / DATABASE_FILE),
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
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict, make_conninfo
    except ImportError:
        raise ImproperlyConfigured(f'{name} needs: pip install "psycopg[binary]"') from None

    address, _mark, query = url.partition("?")
    try:
        options = conninfo_to_dict(_with_quoted_login(address))
        options |= parse_qsl(query.replace("+", "%2B"))
        # Each of the server's threads keeps its connection, which is a pool already.
        options.pop("pool", None)
        make_conninfo("", **options)
    except ProgrammingError:
        # Its message would print the password.
        options = {}
    is_url = url.startswith(("postgres://", "postgresql://"))
    has_port = re.fullmatch(r"[\d,]*", str(options.get("port", "")))
    if not (is_url and has_port and options.get("dbname")):
        raise ImproperlyConfigured(
            f"{name} must look like postgres://user:password@hostname/name, with any % or ? "
            "in the password percent-encoded, and only PostgreSQL's own options in the query."
        )
    parts = {setting: options.pop(part, "") for part, setting in _ADDRESS_PARTS.items()}
    options.setdefault("connect_timeout", 5)
    return {"ENGINE": "django.db.backends.postgresql", **parts, "OPTIONS": options}


def mail() -> dict[str, Any]:
    if not (value := text("EMAIL_URL")):
        return {}
    if not (site := site_url()):
        raise ImproperlyConfigured("EMAIL_URL needs HEROES_URL, for the links in the letters.")
    try:
        url = urlsplit(_with_quoted_login(value))
        usual_port = _MAIL_PORTS[url.scheme]
        port = url.port or usual_port
    except (KeyError, ValueError):
        url = None
    if not url or not url.hostname or url.query:
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@hostname:587."
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not f"{user}{password}".isascii():
        raise ImproperlyConfigured(
            "EMAIL_URL can have only ASCII in the name and password, with % written as %25."
        )
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme in ("smtp+ssl", "smtps"),
        "DEFAULT_FROM_EMAIL": text("HEROES_MAIL_FROM") or f"heroes@{site.hostname}",
    }


def _with_quoted_login(url: str) -> str:
    """Everything before the last @ is the name and password, whatever characters it has."""

    def quoted(login: re.Match[str]) -> str:
        return ":".join(quote(unquote(part), safe="") for part in login[0].split(":", 1))

    return re.sub("(?<=://).*(?=@)", quoted, url, count=1)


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
