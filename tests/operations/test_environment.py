import pytest
from django.core.exceptions import ImproperlyConfigured

from heroes_site import environment

READERS = {
    "DATABASE_URL": lambda: environment.database(environment.PACKAGE_DIR),
    "EMAIL_URL": environment.mail,
    "HEROES_COOKIE_PREFIX": environment.cookie_prefix,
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
        ("DATABASE_URL", "postgres://heroes:hunter2/3@localhost/heroes"),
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
    [("https://Герои.рф:8443/", "xn--c1aejxj.xn--p1ai:8443"), ("http://faß.de", "xn--fa-hia.de")],
)
def test_a_host_is_known_as_browsers_send_it(monkeypatch, typed, sent):
    monkeypatch.setenv("HEROES_URL", typed)
    assert environment.site_url().netloc == sent


def test_rate_limits_change_only_where_named(monkeypatch):
    monkeypatch.setenv("HEROES_RATE_LIMITS", " Deal = 5/60, ")
    assert READERS["HEROES_RATE_LIMITS"]() == {"deal": (5, 60), "hint": (2, 2)}


def test_the_secret_key_is_made_once(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
