from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from accounts.models import Guest, Invitation, Player, SiteSettings
from accounts.services.guests import clear_abandoned
from armies.models import Commander
from battleofcards.models import CardGame
from fronts.models import War
from tests.accounts.test_accounts import sign_up
from tests.actions import deal, hidden, play, text_of
from tests.factories import PASSWORD
from tests.fronts.warring import open_war

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]

DECK = "5D 7C 6S 7S 2H 3H"
IVAN = {"username": "Ivan", "password": PASSWORD}


@pytest.fixture
def guest(client):
    deal(client, DECK)
    play(client, "5D")
    open_war(client)
    return client


def owned_by(commander):
    return commander.card_games.count(), War.objects.of(Player(commander)).count()


def test_every_game_knows_the_same_guest(guest):
    assert CardGame.objects.get().guest == War.objects.get().first_guest == Guest.objects.get()


def test_a_guests_things_come_to_a_new_account_unasked(guest):
    assert "comes with you: 1 card game, 1 war." in text_of(guest.get("/accounts/signup/"))

    sign_up(guest, "Olga")

    assert owned_by(Commander.objects.named("Olga").get()) == (1, 1)
    assert guest.session.game.moves == "5D"


def test_they_join_an_existing_account_on_a_yes(guest, commander):
    assert "1 card game, 1 war. Was it you?" in text_of(guest.get("/accounts/login/"))

    guest.post("/accounts/login/", IVAN | {"guest": "mine"})

    assert (owned_by(commander), guest.session.game.moves) == ((1, 1), "5D")


@pytest.mark.parametrize("answer", [{"guest": "not"}, {}])
def test_otherwise_they_wait_for_the_guest_to_have_the_browser_back(guest, commander, answer):
    war = War.objects.get()

    guest.post("/accounts/login/", IVAN | answer)
    assert (owned_by(commander), guest.session.game) == ((0, 0), None)
    guest.post("/accounts/logout/")
    guest.post("/cards/resume/")

    assert guest.session.game.moves == "5D"
    assert war.awaits_plan_of(Player(guest_id=guest.session["guest"]))


def test_a_no_can_be_taken_back_on_the_account_page(guest, commander):
    guest.post("/accounts/login/", IVAN | {"guest": "not"})
    assert "Was it you?" in text_of(guest.get("/accounts/"))

    page = guest.post("/accounts/claim/", follow=True)

    assert (owned_by(commander), "Was it you?" in text_of(page)) == ((1, 1), False)


def test_a_browser_without_a_guests_things_is_asked_nothing(client):
    assert "Was it you?" not in text_of(client.get("/accounts/login/"))


def test_a_guest_goes_with_the_last_session_that_names_them(clock, client):
    stays = Client()
    for each in (client, stays):
        deal(each, DECK)
    clock.shift(timedelta(seconds=settings.SESSION_COOKIE_AGE - 60))
    play(stays, "5D")
    clock.shift(timedelta(hours=1))

    clear_abandoned()

    assert Guest.objects.get().pk == CardGame.objects.get().guest_id == stays.session["guest"]


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_a_form_open_in_another_tab_survives_signing_in_but_not_signing_out(commander, door):
    Commander.objects.filter(pk=commander.pk).update(is_staff=True)
    browser = Client(enforce_csrf_checks=True)
    token = {"csrfmiddlewaretoken": hidden(browser.get("/cards/new/"), "csrfmiddlewaretoken")}
    form = token | {"rules": "battle"}

    assert browser.post(door, IVAN | token).status_code == 302
    assert browser.post("/cards/new/", form).status_code == 302
    browser.post("/accounts/logout/", token)
    assert browser.post("/cards/new/", form).status_code == 403


def test_the_headers_link_returns_to_the_page(client, commander):
    link = "/accounts/login/?next=%2Fcards%2Fdaily%2F%3Fpage%3D1"

    assert f'href="{link}"' in client.get("/cards/daily/?page=1").text
    assert f'href="{link}"' in client.get(link.replace("login", "signup")).text
    assert client.post(link, IVAN).url == "/cards/daily/?page=1"


def test_an_invitation_is_remembered_while_its_guest_looks_around(client):
    SiteSettings.objects.create(pk=1, sign_up="invitation")
    client.get(Invitation.objects.create(label="Class").get_absolute_url())
    client.get("/cards/")

    assert sign_up(client, "Olga").status_code == 302
    assert Invitation.objects.get().used == 1


def test_the_invited_are_not_counted_against_their_address(settings):
    assert settings.RATE_LIMITS["signup"][0] >= 3 * 35
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"signup": (1, 3600)}
    link = Invitation.objects.create(label="Class").get_absolute_url()

    for name in ("Anna", "Boris"):
        (pupil := Client()).get(link)
        assert sign_up(pupil, name).status_code == 302
    assert [sign_up(Client(), name).status_code for name in ("Vera", "Gleb")] == [302, 429]
