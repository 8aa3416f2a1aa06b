import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client

from armies.models import Commander, UnitType
from tests.actions import text_of
from tests.factories import PASSWORD, CommanderFactory

pytestmark = pytest.mark.django_db


def sign_up(client, name, **extra):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", data, **extra)


def sign_in(name, password=PASSWORD, **extra):
    return Client().post("/accounts/login/", {"username": name, "password": password}, **extra)


def test_a_new_commander_has_two_armies_that_hold_all_five_types(client):
    sign_up(client, "Иван")

    armies = client.get("/armies/").context["armies"]
    assert len(armies) == 2
    assert {rank.key for each in armies for rank in each.troops} == set(UnitType.objects.by_key())


@pytest.mark.parametrize(
    "spelling",
    ["пётр i", "ПЕТР I", "  Петр   Ｉ ", "Пе\u0308тр I", "Пе\u034f\u0308тр\ufe0f I\u3164"],
)
def test_spellings_of_a_name_are_one_account(client, spelling):
    CommanderFactory(username="Пётр I")

    assert sign_up(client, spelling).context["form"].errors == {"username": ["This name is taken."]}
    assert sign_in(spelling).status_code == 302


@pytest.mark.parametrize("name", ["", "x" * 31, "a\x00", "old scarecrow", "старое пугало"])
def test_a_bad_name_is_refused(client, name):
    assert list(sign_up(client, name).context["form"].errors) == ["username"]


def test_changing_the_password_and_signing_out(owner):
    new = {"new_password1": "another-horse-7", "new_password2": "another-horse-7"}
    owner.post("/accounts/password/", {"old_password": PASSWORD, **new})
    assert owner.get("/armies/").status_code == 200

    owner.post("/accounts/logout/")

    assert owner.get("/armies/").status_code == 302
    assert [sign_in("Ivan", each).status_code for each in (PASSWORD, "another-horse-7")] == [
        200,
        302,
    ]


def test_guessing_locks_one_name_at_one_address_for_a_while(clock, commander):
    neighbour = CommanderFactory()
    for spelling in ("Ivan", "IVAN", "ivan", " ivan", "iVan"):
        sign_in(spelling, "wrong")

    locked = sign_in("Ivan")

    assert (locked.status_code, "too many wrong passwords" in text_of(locked)) == (429, True)
    assert sign_in(neighbour.username).status_code == 302
    assert sign_in("Ivan", REMOTE_ADDR="127.0.0.2").status_code == 302
    clock.shift(timedelta(minutes=16))
    assert sign_in("Ivan").status_code == 302


def test_sign_ups_are_limited_by_address_and_time(settings, clock):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "signup": (2, 3600)}

    assert [sign_up(Client(), name).status_code for name in "abc"] == [302, 302, 429]
    assert not Commander.objects.named("c").exists()
    assert sign_up(Client(), "d", REMOTE_ADDR="127.0.0.2").status_code == 302
    clock.shift(timedelta(hours=1))
    assert sign_up(Client(), "c").status_code == 302


def test_there_is_no_reset_without_mail(client):
    assert client.get("/accounts/reset/").status_code == 404
    assert "Forgot" not in text_of(client.get("/accounts/login/"))


def test_a_password_is_reset_by_a_link_to_the_configured_site(settings, client, owner, mailoutbox):
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, urlsplit("https://heroes.example.org")
    owner.post("/accounts/", {"email": "ivan@example.org", "password": PASSWORD})

    client.post("/accounts/reset/", {"email": "IVAN@example.org"})
    path = re.search(r"https://heroes\.example\.org(/\S+)", mailoutbox[0].body)[1]
    new = {"new_password1": "another-horse-7", "new_password2": "another-horse-7"}
    client.post(client.get(path).url, new)

    assert sign_in("Ivan", "another-horse-7").status_code == 302
    assert "expired" in text_of(Client().get(path, follow=True))


def test_the_email_address_changes_only_with_the_password(settings, owner, commander):
    settings.MAIL_CONFIGURED = True

    response = owner.post("/accounts/", {"email": "thief@example.org", "password": "guess"})

    commander.refresh_from_db()
    assert (list(response.context["form"].errors), commander.email) == (["password"], "")


def test_a_weak_password_is_named_at_its_own_field(client):
    data = {"username": "New", "password1": "12345", "password2": "12345"}

    assert list(client.post("/accounts/signup/", data).context["form"].errors) == ["password1"]


def test_saving_only_a_name_saves_the_key_that_finds_it(commander):
    army = commander.armies.first()
    commander.username, army.name = "Фёдор", "Волки"

    commander.save(update_fields=["username"])
    army.save(update_fields=["name"])

    army.refresh_from_db()
    assert (Commander.objects.named("федор").get(), army.name_key) == (commander, "волки")
