import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.accounts.test_accounts import NEW_PASSWORD, sign_in
from tests.actions import text_of
from tests.factories import PASSWORD, CommanderFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def six_per_address(settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "password": (6, 600)}


def guess(times=5):
    for _ in range(times):
        sign_in("Ivan", "wrong")


def spray(times=6, address="127.0.0.1"):
    for number in range(times):
        sign_in(f"nobody {number}", "wrong", REMOTE_ADDR=address.format(number + 1))


def test_the_lock_page_says_how_long_is_left(clock, commander):
    guess()
    clock.shift(timedelta(minutes=11))

    page = sign_in("Ivan")

    assert ("Try again in 4 minutes." in text_of(page), page["Retry-After"]) == (True, "240")
    assert "ask the site's admin" in text_of(page)


def test_a_reset_by_mail_lifts_the_lock(settings, client, mailoutbox):
    settings.MAIL_CONFIGURED = True
    CommanderFactory(username="Ivan", email="ivan@example.org")
    guess()
    assert b'href="/accounts/reset/"' in sign_in("Ivan").content

    client.post("/accounts/reset/", {"email": "ivan@example.org"})
    client.post(client.get(re.search(r"/accounts/\S+", mailoutbox[0].body)[0]).url, NEW_PASSWORD)

    assert sign_in("Ivan", NEW_PASSWORD["new_password1"]).status_code == 302


def test_the_hosts_command_lifts_the_lock(commander):
    guess()

    with patch("getpass.getpass", return_value="another-horse-7"):
        call_command("changepassword", "Ivan")

    assert sign_in("Ivan", "another-horse-7").status_code == 302


def test_the_right_password_on_the_email_form_clears_a_slip(settings, owner):
    settings.MAIL_CONFIGURED = True

    for password in ("slip", PASSWORD):
        owner.post("/accounts/", {"email": "ivan@example.org", "password": password})

    assert not AccessAttempt.objects.exists()


@pytest.mark.parametrize("url", ["/accounts/password/", "/admin/password_change/"])
def test_guesses_at_the_old_password_are_counted_and_no_password_is_stored(admin, url):
    data = {"old_password": "wrong-horse", **NEW_PASSWORD}

    statuses = [admin.post(url, data, follow=True).status_code for _ in range(5)]

    assert statuses == [200, 200, 200, 200, 429]
    assert "horse" not in AccessAttempt.objects.get().post_data


def test_failures_go_with_the_account(commander):
    guess()
    sign_in("Olga", "wrong")

    commander.delete()

    assert list(AccessAttempt.objects.values_list("username", flat=True)) == ["olga"]


@pytest.mark.parametrize("address", ["203.0.113.7", "2001:db8::{}"])
def test_new_names_from_one_network_are_refused_without_a_hash_or_a_write(
    six_per_address, clock, commander, address
):
    spray(address=address)

    with (
        patch("django.contrib.auth.hashers.MD5PasswordHasher.encode") as hashed,
        CaptureQueriesContext(connection) as queries,
    ):
        refused = sign_in("Ivan", REMOTE_ADDR=address.format(99))

    assert (refused.status_code, hashed.called) == (429, False)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert "from your network" in text_of(refused)
    assert sign_in("Ivan").status_code == 302
    clock.shift(timedelta(minutes=10))
    assert sign_in("Ivan", REMOTE_ADDR=address.format(99)).status_code == 302


def test_a_class_that_mistypes_and_then_gets_it_right_is_never_locked(six_per_address):
    for pupil in CommanderFactory.create_batch(8, armies=[]):
        sign_in(pupil.username, "slip")
        assert sign_in(pupil.username).status_code == 302


def test_a_guesser_at_school_shuts_out_nobody_who_has_signed_in_there(six_per_address, commander):
    desk, other = Client(), CommanderFactory()

    def sit_down(name):
        status = desk.post("/accounts/login/", {"username": name, "password": PASSWORD}).status_code
        desk.post("/accounts/logout/")
        return status

    sit_down("Ivan")
    spray()

    assert [sit_down("IVAN"), sit_down(other.username)] == [302, 429]


def test_the_admin_sees_a_lock_in_words_and_lifts_it(admin, commander):
    guess()
    url = "/admin/axes/accessattempt/"
    assert "This name, until" in text_of(admin.get(url))

    admin.post(url, {"action": "forgive", "_selected_action": AccessAttempt.objects.get().pk})

    assert sign_in("Ivan").status_code == 302


def test_a_classmates_guesses_leave_the_owners_own_browser_open(commander, client):
    form = {"username": "Ivan", "password": PASSWORD}
    client.post("/accounts/login/", form)
    client.post("/accounts/logout/")

    guess()

    assert sign_in("Ivan").status_code == 429
    assert client.post("/accounts/login/", form).status_code == 302


def test_guesses_in_the_owners_own_browser_are_limited_too(commander, client):
    client.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD})
    client.post("/accounts/logout/")

    for _ in range(5):
        client.post("/accounts/login/", {"username": "Ivan", "password": "wrong"})

    right = client.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD})
    assert right.status_code == 429
