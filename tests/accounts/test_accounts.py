import re
from datetime import timedelta
from smtplib import SMTPDataError
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.test import Client

from armies.models import Commander, UnitType
from tests.actions import hidden, text_of
from tests.factories import PASSWORD, CommanderFactory

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "another-horse-7", "new_password2": "another-horse-7"}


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
    CommanderFactory(username="Пётр I", date_joined="2020-01-01 00:00Z")

    assert sign_up(client, spelling).context["form"].errors == {"username": ["This name is taken."]}
    assert sign_in(spelling).status_code == 302


@pytest.mark.parametrize("name", ["", "x" * 31, "a\x00", "old scarecrow", "старое пугало"])
def test_a_bad_name_is_refused(client, name):
    assert list(sign_up(client, name).context["form"].errors) == ["username"]


def test_changing_the_password_and_signing_out(owner):
    owner.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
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
    for url in ("/accounts/reset/", "/accounts/login/"):
        assert "ask the site's admin" in text_of(client.get(url))


def test_a_password_is_reset_by_a_link_to_the_configured_site(settings, client, owner, mailoutbox):
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, urlsplit("https://heroes.example.org")
    owner.post("/accounts/", {"email": "ivan@example.org", "password": PASSWORD})

    client.post("/accounts/reset/", {"email": "IVAN@example.org"})
    path = re.search(r"https://heroes\.example\.org(/\S+)", mailoutbox[0].body)[1]
    assert "For the commander Ivan" in text_of(client.get(path, follow=True))
    client.post(client.get(path).url, NEW_PASSWORD)

    assert sign_in("Ivan", "another-horse-7").status_code == 302
    assert re.search("expired.*Get a new link", text_of(Client().get(path, follow=True)))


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


def test_a_double_click_on_sign_up_makes_one_account_and_signs_it_in():
    sign_up(Client(), "Twice")

    second = sign_up(Client(), "Twice", follow=True)

    assert "Welcome, commander" in text_of(second)
    assert second.wsgi_request.user == Commander.objects.named("Twice").get()
    stranger = {"username": "Twice", "password1": "other-horse-1", "password2": "other-horse-1"}
    assert "This name is taken" in text_of(Client().post("/accounts/signup/", stranger))


@pytest.mark.parametrize("url", ["/accounts/signup/", "/accounts/login/"])
def test_a_second_click_with_the_first_ones_cookies_is_no_error(commander, url):
    browser = Client(enforce_csrf_checks=True)
    assert browser.post(url, {"username": "Ivan", "password": PASSWORD}).status_code == 403
    token = {"csrfmiddlewaretoken": hidden(browser.get(url), "csrfmiddlewaretoken")}
    browser.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD} | token)

    assert browser.post(f"{url}?next=/armies/", token).url == "/armies/"


@pytest.mark.parametrize("url", ["/accounts/login/", "/admin/login/"])
def test_a_banned_player_is_told_so_but_only_with_the_password(client, url):
    CommanderFactory(username="Ivan", is_active=False, banned_for="Rude")

    right, wrong = (
        text_of(client.post(url, {"username": "Ivan", "password": each}))
        for each in (PASSWORD, "x")
    )

    assert "This account is banned. The reason given: Rude" in right
    assert "banned" not in wrong
    assert client.get("/armies/").status_code == 302


def test_a_computer_commander_never_signs_in(admin):
    computer = Commander.objects.get(ladder_rank=1)
    url = f"/admin/armies/commander/{computer.pk}/password/"
    admin.post(url, {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"})
    computer.refresh_from_db()
    assert not computer.has_usable_password()

    computer.set_password(PASSWORD)
    computer.save()

    assert sign_in(computer.username).status_code == 200
    computer.full_clean()


def answers_to_a_known_and_an_unknown_address(client):
    CommanderFactory(email="ivan@example.org")
    return [
        text_of(client.post("/accounts/reset/", {"email": f"{name}@example.org"}, follow=True))
        for name in ("ivan", "olga")
    ]


def test_a_mail_server_that_is_down_is_owned_up_to_alike_for_any_address(settings, client):
    settings.MAIL_CONFIGURED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"

    with patch("smtplib.SMTP", side_effect=TimeoutError):
        known, unknown = answers_to_a_known_and_an_unknown_address(client)

    assert known == unknown
    assert "didn't take the letter" in known
    assert "on its way" not in known


def test_a_refused_letter_is_logged_and_gives_no_account_away(settings, client, caplog):
    settings.MAIL_CONFIGURED = True
    refusal = SMTPDataError(421, b"Try later")

    with patch("django.core.mail.backends.locmem.EmailBackend.send_messages", side_effect=refusal):
        known, unknown = answers_to_a_known_and_an_unknown_address(client)

    assert (known, "Try later" in caplog.text) == (unknown, True)


def test_an_address_with_no_account_gets_nothing(settings, client, mailoutbox):
    settings.MAIL_CONFIGURED = True

    known, unknown = answers_to_a_known_and_an_unknown_address(client)

    assert (known, [letter.to for letter in mailoutbox]) == (unknown, [["ivan@example.org"]])


def test_signing_in_for_the_download_leads_to_a_page(client, commander):
    form = client.get("/accounts/download/").url

    page = client.post(form, {"username": "Ivan", "password": PASSWORD}, follow=True)

    assert b'<a class="button" href="/accounts/download/">' in page.content
