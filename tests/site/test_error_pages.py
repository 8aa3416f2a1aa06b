import logging
import re
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client

from tests.actions import text_of
from tests.factories import CommanderFactory

pytestmark = pytest.mark.django_db


def assert_styled(response, status, words):
    assert (response.status_code, words in text_of(response)) == (status, True)
    assert b"css/site.css" in response.content


def test_an_oversized_form(client):
    assert_styled(client.post("/accounts/login/", {"username": "x" * 100_000}), 400, "too large")


def test_an_unknown_host(client):
    assert_styled(client.get("/", headers={"Host": "elsewhere.example"}), 400, "Bad request")


def test_a_page_that_is_not_allowed(client_of):
    clerk = client_of(CommanderFactory(is_staff=True))

    assert_styled(clerk.get("/admin/armies/unittype/lab/"), 403, "not allowed")


def test_an_expired_form():
    assert_styled(Client(enforce_csrf_checks=True).post("/cards/new/"), 403, "form has expired")


def test_a_missing_page(client):
    assert_styled(client.get("/nowhere/"), 404, "Nothing here")


def test_too_many_requests(client, settings, clock):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "deal": (1, 120)}
    Client().post("/cards/new/")

    response = client.post("/cards/new/")

    assert_styled(response, 429, "Try again in 2 minutes")
    assert response["Retry-After"] == "120"


def test_a_fault_is_logged_and_not_shown(caplog):
    with patch("heroes_site.today.views.player_of", side_effect=RuntimeError("the secret cause")):
        response = Client(raise_request_exception=False).get("/")

    assert_styled(response, 500, "Something broke")
    assert b"secret cause" not in response.content
    assert [str(each.exc_info[1]) for each in caplog.records if each.levelno == logging.ERROR] == [
        "the secret cause"
    ]


def test_the_language_can_be_switched_while_the_database_is_down(commander):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    client.force_login(commander)
    with patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        page = client.get("/armies/").content.decode()
        form = dict(re.findall(r'name="(csrfmiddlewaretoken|next|language)" value="(.*?)"', page))
        response = client.post("/language/", form, follow=True)

    assert_styled(response, 503, "Попробуйте чуть позже")


def test_the_health_check_follows_the_database(client):
    assert client.get("/healthz").status_code == 200
    with patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        assert client.get("/healthz").status_code == 503
