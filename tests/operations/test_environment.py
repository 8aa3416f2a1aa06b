import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from heroes_site import data_folder, environment

READERS = {
    "DATABASE_URL": lambda: environment.database(data_folder.PACKAGE_DIR),
    "EMAIL_URL": environment.mail,
    "HEROES_COOKIE_PREFIX": lambda: environment.cookie_prefix("key"),
    "HEROES_HSTS": environment.hsts,
    "HEROES_DEBUG": lambda: environment.flag("HEROES_DEBUG"),
    "HEROES_RATE_LIMITS": lambda: environment.rate_limits(deal=(1, 1), hint=(2, 2)),
    "HEROES_TRUSTED_PROXY": environment.trusted_proxy,
    "HEROES_URL": environment.site_url,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://heroes:hunter2@localhost/heroes"),
        ("DATABASE_URL", "postgres://heroes:hunter2@localhost"),
        ("DATABASE_URL", "postgres://heroes:hunter2?3@localhost/heroes"),
        ("DATABASE_URL", "postgres://heroes:hunter2@localhost/heroes?sslmod=require"),
        ("HEROES_HSTS", "always"),
        ("EMAIL_URL", "smtp://"),
        ("DATABASE_URL", "postgres://heroes:hunter2@localhost:port/heroes"),
        ("EMAIL_URL", "localhost:25"),
        ("EMAIL_URL", "smtp://heroes:hunter2@localhost:port"),
        ("EMAIL_URL", "smtp://heroes:hunter2"),
        ("EMAIL_URL", "smtp://heroes:hunter2я@localhost"),
        ("HEROES_COOKIE_PREFIX", "my site;"),
        ("HEROES_URL", "https://-герои.рф"),
        ("HEROES_DEBUG", "maybe"),
        ("HEROES_RATE_LIMITS", "deal=0/60"),
        ("HEROES_RATE_LIMITS", "deals=5/60"),
        ("HEROES_TRUSTED_PROXY", "localhost"),
        ("HEROES_URL", "heroes.example.org"),
        ("HEROES_URL", "https://heroes.example.org/games/"),
        ("HEROES_URL", "https://heroes.example.org:99999"),
    ],
)
def test_a_bad_value_is_named_without_showing_a_password(monkeypatch, name, value):
    monkeypatch.setenv("HEROES_URL", "https://heroes.example.org")
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        READERS[name]()
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://Герои.рф:8443/", "xn--c1aejxj.xn--p1ai:8443"),
        ("http://faß.de", "xn--fa-hia.de"),
        ("https://example.org:443/", "example.org"),
        ("http://example.org:443", "example.org:443"),
    ],
)
def test_an_address_is_known_as_browsers_send_it(monkeypatch, typed, sent):
    monkeypatch.setenv("HEROES_URL", typed)
    assert environment.site_url().netloc == sent


def test_rate_limits_change_only_where_named(monkeypatch):
    monkeypatch.setenv("HEROES_RATE_LIMITS", " Deal = 5/60, ")
    assert READERS["HEROES_RATE_LIMITS"]() == {"deal": (5, 60), "hint": (2, 2)}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://me@%2Frun%2FPostgres/heroes", {"HOST": "/run/Postgres", "USER": "me"}),
        ("postgres:///heroes?host=/run/postgresql&pool=1", {"HOST": "/run/postgresql"}),
        ("postgres://db/heroes?password=007&user=1_0", {"PASSWORD": "007", "USER": "1_0"}),
        ("postgres://db/a+b?password=c+d%26", {"NAME": "a+b", "PASSWORD": "c+d&"}),
        ("postgres://me:100%[s]u/r#e@%3F@db/heroes", {"PASSWORD": "100%[s]u/r#e@?", "HOST": "db"}),
        ("postgresql://[::1]:5433,db:5432/heroes", {"HOST": "::1,db", "PORT": "5433,5432"}),
        (
            "postgres://db/heroes?options=-c%20work_mem=1&connect_timeout=9",
            {"OPTIONS": {"options": "-c work_mem=1", "connect_timeout": "9"}},
        ),
    ],
)
def test_a_database_is_found_where_postgresqls_own_tools_would(monkeypatch, url, expected):
    monkeypatch.setenv("DATABASE_URL", url)
    assert expected.items() <= environment.postgres("DATABASE_URL").items()


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtps://me:007@mail:465", 465, False, True),
        ("SMTP+SSL://me:007@mail/", 465, False, True),
        ("smtp+tls://me:007@mail", 587, True, False),
        ("smtp://me:007@mail", 25, False, False),
    ],
)
def test_the_scheme_says_how_mail_is_encrypted(monkeypatch, url, port, starttls, tls):
    monkeypatch.setenv("HEROES_URL", "https://heroes.example.org")
    monkeypatch.setenv("EMAIL_URL", url)
    names = ("PORT", "USE_TLS", "USE_SSL", "HOST_PASSWORD")
    assert [environment.mail()[f"EMAIL_{name}"] for name in names] == [port, starttls, tls, "007"]


@pytest.fixture
def read_settings(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"HEROES_DEBUG": "off"})

    def read(text):
        (tmp_path / "settings.env").write_bytes(text.encode())
        environment.read_settings_file(tmp_path)
        return {name: value for name, value in os.environ.items() if name.startswith("HEROES")}

    return read


def test_the_settings_file_is_read_as_people_write_it(read_settings):
    assert read_settings(
        "\ufeff# Mine\r\nexport HEROES_URL=https://a.example\r\n\r\n"
        "heroes_secret_key = a#b${c}\nHEROES_MAIL_FROM='Герои <a@b.c>'  # Why\nHEROES_DEBUG=on"
    ) == {
        "HEROES_URL": "https://a.example",
        "HEROES_SECRET_KEY": "a#b${c}",
        "HEROES_MAIL_FROM": "Герои <a@b.c>",
        "HEROES_DEBUG": "off",
    }


@pytest.mark.parametrize("line", ["DATABSE_URL=hunter2", "DATABASE_URL: hunter2", "DATABASE_URL"])
def test_a_line_that_sets_nothing_is_named(read_settings, line):
    with pytest.raises(ImproperlyConfigured, match=r"Line 3 of .*settings\.env") as error:
        read_settings(f"HEROES_HSTS=preload\n\n{line}\n")
    assert "hunter2" not in str(error.value)


def test_the_key_is_made_once_and_gives_the_site_cookies_of_its_own(tmp_path, monkeypatch):
    monkeypatch.delenv("HEROES_COOKIE_PREFIX")
    key = data_folder.generated_key(tmp_path)
    assert len(key) >= 50
    assert data_folder.generated_key(tmp_path) == key
    assert environment.cookie_prefix("one key") != environment.cookie_prefix("another")


def test_only_their_owner_can_read_the_data_in_a_folder_that_was_open(tmp_path, monkeypatch):
    monkeypatch.setenv("HEROES_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    (tmp_path / "backups").mkdir()
    old = ["secret-key", "heroes.sqlite3-wal", "backups/a.sqlite3", "backups/b.dump"]
    for name in [*old, "diary.txt"]:
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)

    environment.database(data_folder.prepare())

    private = [*old, "heroes.sqlite3"]
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in private} == {0o600}
    assert (tmp_path / "diary.txt").stat().st_mode & 0o777 == 0o644
