import pytest
from django.test import Client

from accounts.models import SiteSettings
from armies.models import Commander
from battleofcards.models import CardGame
from circles.models import Circle, Member
from circles.services import seats
from tests.actions import text_of
from tests.circles.friends import Friend


def test_a_name_alone_opens_a_circle_once(client, db):
    first, second = (client.post("/circles/new/", {"name": "  Night   owls "}) for _ in range(2))

    circle = Circle.objects.get()
    assert first.url == second.url == circle.get_absolute_url()
    assert (circle.name, circle.time_zone) == ("Night owls", "UTC")
    assert f"http://testserver{first.url}" in client.get(first.url).content.decode()
    assert client.get(f"{first.url}qr.svg")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize("name", ["", "\u200b", "x" * 31, "a\x00b"])
def test_a_bad_name_opens_nothing(client, db, name):
    assert client.post("/circles/new/", {"name": name}).context["form"].errors["name"]
    assert not Circle.objects.exists()


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../etc", "Europe"])
def test_an_unknown_time_zone_is_utc(db, zone):
    assert Friend.opening("Ann", time_zone=zone).circle.time_zone == "UTC"


@pytest.mark.parametrize("nickname", [" ANN ", "\N{CYRILLIC CAPITAL LETTER A}nn"])
def test_a_nickname_must_not_look_like_another(ann, nickname):
    assert "Someone here has that name" in text_of(Friend.joining(ann.circle, nickname).welcome)


def test_the_link_shows_who_is_in_and_nothing_that_they_played(ann, bob, client):
    round = ann.pick()
    ann.play(), bob.play(), ann.look()
    link = ann.circle.get_absolute_url()
    private = [round.get_absolute_url(), round.contest.get_absolute_url(), f"{link}settings/"]

    assert "Ann Bob" in text_of(client.get(link))
    assert "Points" not in text_of(client.get(link))
    assert [client.get(address).status_code for address in private] == [404] * 3
    assert client.get(f"/circles/news/{ann.circle.pk}/").content == b""


def test_the_limits_on_members_and_circles(ann, bob, monkeypatch):
    monkeypatch.setattr(seats, "MAX_MEMBERS", 2)
    monkeypatch.setattr(seats, "MAX_CIRCLES", 1)

    assert "This circle is full" in text_of(Friend.joining(ann.circle, "Eve").welcome)
    assert "Leave one first" in text_of(bob.post("/circles/new/", {"name": "Larks"}))
    assert Circle.objects.count() == 1


def test_a_circle_is_no_way_round_the_invitation(ann):
    SiteSettings.objects.update_or_create(pk=1, defaults={"sign_up": "invitation"})
    accounts = Commander.objects.count()
    bob = Friend.joining(ann.circle, "Bob")
    fields = {"username": "Bob", "password1": "owl-wing-77", "password2": "owl-wing-77"}

    bob.post(f"/accounts/signup/?invitation={ann.circle.link}", fields)

    assert Commander.objects.count() == accounts


def test_the_organiser_renames_the_circle_and_a_member_themselves(ann, bob):
    ann.press("settings/circle", name="Larks", time_zone="Asia/Tokyo")
    bob.press("settings/nickname", nickname="Robert")

    assert Circle.objects.values_list("name", "time_zone").get() == ("Larks", "Asia/Tokyo")
    assert "Ann Robert" in text_of(ann.look())


def test_a_member_can_do_nothing_of_the_organisers(ann, bob, eve):
    before = list(Circle.objects.values()), list(Member.objects.values())
    actions = ["settings/circle", "settings/link", "settings/delete", "evening", "daily", "pick"]
    actions += [f"settings/{eve.seat.pk}/remove", f"settings/{bob.seat.pk}/hand-over"]

    for action in actions:
        bob.press(action, name="Mine", time_zone="UTC", pick="fronts:")

    assert (list(Circle.objects.values()), list(Member.objects.values())) == before
    assert ann.round is None


def test_a_replaced_link_lets_nobody_in_and_members_stay(ann, bob):
    ann.press("settings/link")

    assert Friend.joining(ann.circle, "Eve").welcome.status_code == 404
    new = Circle.objects.get().get_absolute_url()
    assert new in bob.get("/circles/").content.decode()
    assert (
        bob.get(f"/circles/news/{ann.circle.pk}/", {"link": ann.circle.link})["HX-Redirect"] == new
    )


def test_a_removed_member_comes_back_only_by_a_new_link(ann, bob):
    ann.press(f"settings/{bob.seat.pk}/remove")
    assert "no longer lets you in" in text_of(bob.press("join", nickname="Bob"))

    ann.press("settings/link")
    bob.circle.refresh_from_db()

    assert "You are in" in text_of(bob.press("join", nickname="Bob"))


def test_handing_over_and_leaving(ann, bob, eve):
    ann.press(f"settings/{eve.seat.pk}/hand-over")
    assert Member.objects.get(is_organiser=True) == eve.seat

    eve.press("settings/leave")
    assert Member.objects.get(is_organiser=True) == ann.seat

    ann.press("settings/leave"), bob.press("settings/leave")
    assert not Circle.objects.exists()


def test_deleting_a_circle_leaves_its_players_their_games(ann, bob):
    ann.pick()
    bob.play()

    ann.press("settings/delete")

    assert bob.look().status_code == 404
    assert not CardGame.objects.get().is_secret


def test_a_guests_own_link_seats_a_second_device_beside_the_first(ann, bob):
    ann.pick("fronts:")
    address, laptop = bob.look("settings/").context["seat_url"], Client()

    assert "Are you Bob?" in text_of(laptop.get(address))
    assert "Played: 0 of 2" in text_of(laptop.post(address, follow=True))
    assert "Played: 0 of 2" in text_of(bob.look())


def test_a_guests_own_link_moves_the_seat_to_one_who_plays_already(ann, bob, owner, commander):
    address = bob.look("settings/").context["seat_url"]

    owner.post(address)

    assert (bob.seat.commander, bob.seat.guest) == (commander, None)
    assert bob.post(address).status_code == 404
