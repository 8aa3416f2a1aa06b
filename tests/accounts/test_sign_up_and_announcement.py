from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Invitation, SiteSettings
from armies.models import Commander
from heroes_lib.moments import today
from tests.actions import text_of
from tests.factories import PASSWORD
from tests.panel import as_drawn, submit

pytestmark = pytest.mark.django_db


def set_site(admin, **changes):
    url = admin.get("/admin/accounts/sitesettings/").url
    return admin.post(url, as_drawn(admin.get(url)) | changes)


def joins(name, url="/accounts/signup/"):
    Client().post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    return Commander.objects.named(name).exists()


def test_closed_sign_up_says_so_and_takes_nobody(admin, client):
    link = Invitation.objects.create(label="7B").get_absolute_url()

    set_site(admin, sign_up="closed")

    assert "Sign-up is closed" in text_of(client.get("/accounts/signup/"))
    assert [joins("Anna"), joins("Boris", link)] == [False, False]


def test_an_invitation_has_so_many_places(admin, client):
    set_site(admin, sign_up="invitation")
    url = "/admin/accounts/invitation/add/"
    listed = admin.post(url, as_drawn(admin.get(url)) | {"label": "7B", "places": 2}, follow=True)
    link = Invitation.objects.get().get_absolute_url()
    assert f"http://testserver{link}" in text_of(listed)
    assert "by invitation" in text_of(client.get("/accounts/signup/"))

    tries = [("Eve", "/accounts/signup/"), ("Eve", "/accounts/signup/?invitation=%00")]
    tries += [("Anna", link), ("Anna", link), ("Boris", f"{link})."), ("Vera", link)]

    assert [joins(*each) for each in tries] == [False, False, True, True, True, False]
    assert "no longer works" in text_of(client.get(link))


def test_an_invitation_works_through_its_last_day(clock):
    SiteSettings.objects.create(pk=1, sign_up="invitation")
    link = Invitation.objects.create(label="7B", last_day=today()).get_absolute_url()
    assert joins("Anna", link)

    clock.shift(timedelta(hours=12))

    assert not joins("Boris", link)


def test_the_announcement_is_in_the_readers_language_until_its_last_day(clock, admin, client):
    def shown(language):
        return text_of(client.get("/", headers={"Accept-Language": language}))

    set_site(admin, announcement_en="Cup <b>", announcement_ru="Кубок", announced_until=today())

    assert ("Cup <b>" in shown("en"), "Кубок" in shown("ru"), "Cup" in shown("ru")) == (1, 1, 0)
    clock.shift(timedelta(hours=12))
    assert "Cup" not in shown("en")
    assert "That day has passed" in text_of(set_site(admin, announcement_en="Late"))


def test_a_line_break_counts_once_in_an_announcement(admin):
    text = "\r\n".join(["Ten chars"] * 30) + "!"

    submit(admin, admin.get("/admin/accounts/sitesettings/").url, announcement_en=text)

    assert len(SiteSettings.load().announcement_en) == 300
