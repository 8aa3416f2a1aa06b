from datetime import timedelta

import pytest

from accounts.services.guests import clear_abandoned
from accounts.services.moderation import ban, rename_for_abuse
from circles.models import Circle, Member
from tests.accounts.test_accounts import sign_up
from tests.actions import text_of
from tests.circles.friends import BEST, SECOND, THIRD, Friend, points_in
from tests.downloads import downloaded
from tests.factories import PASSWORD, CommanderFactory


def sign_in(friend):
    friend.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD, "guest": "mine"})


def delete_account(friend):
    friend.post("/accounts/delete/", {"password": PASSWORD})


def test_a_seat_follows_a_guest_into_a_new_account(ann, bob):
    assert "a seat in 1 circle" in text_of(ann.get("/accounts/signup/"))

    sign_up(ann, "Anna")

    assert (ann.seat.commander.username, ann.seat.guest) == ("Anna", None)
    assert "An evening" in text_of(ann.look())


def test_two_seats_become_one_which_has_had_its_attempt(ann, bob, commander):
    ivan = Friend.joining(ann.circle, "Ivan", commander)
    round = ann.pick()
    ann.play(THIRD)

    sign_in(ann)

    assert "one attempt each" in text_of(ivan.deal())
    bob.play(SECOND), bob.look()
    assert points_in(round) == {"Bob": 2, "Ivan": 1}
    assert ivan.seat.is_organiser


def test_joining_two_seats_hides_no_second_attempt(ann, bob, eve, commander):
    ivan = Friend.joining(ann.circle, "Ivan", commander)
    round = ann.pick()
    eve.play(THIRD), ivan.play(BEST)

    sign_in(eve)
    ann.in_round("close")

    assert points_in(round) == {"Ivan": 2, "Eve": 1}
    assert eve.seat.has_left


def test_the_download_has_ones_own_rounds_and_no_secret(ann, commander):
    ivan = Friend.joining(ann.circle, "Vanya", commander)
    round = ann.pick()
    ivan.deal()

    circles = downloaded(ivan)["circles"]

    assert [(seat["name"], seat["nickname"]) for seat in circles["seats"]] == [("Owls", "Vanya")]
    assert [(each["number"], each["points"]) for each in circles["rounds"]] == [(1, None)]
    assert round.setup["deck"] not in str(circles)


def test_deleting_an_account_hands_its_circle_over_or_removes_it(commander):
    ivan = Friend.opening("Ivan", commander)
    bob = Friend.joining(ivan.circle, "Bob")
    ivan.post("/circles/new/", {"name": "Alone"})
    ivan.post(f"/circles/challenge/{CommanderFactory().pk}/", {"pick": "fronts:"})
    assert Circle.objects.count() == 3

    delete_account(ivan)

    assert list(Member.objects.values_list("name", "is_organiser")) == [("", False), ("Bob", True)]
    assert Circle.objects.get() == bob.circle


def test_an_abandoned_circle_of_guests_is_cleared(ann, bob, clock):
    clock.shift(timedelta(days=89))
    clear_abandoned()
    assert Circle.objects.exists()

    clock.shift(timedelta(days=2))
    clear_abandoned()
    assert not Circle.objects.exists()


@pytest.mark.postgres
def test_a_circle_with_an_account_outlives_its_guests_who_can_come_back(ann, commander, clock):
    Friend.joining(ann.circle, "Ivan", commander)
    own_link = ann.look("settings/").context["seat_url"]

    clock.shift(timedelta(days=91))
    clear_abandoned()

    assert Member.objects.get(is_organiser=True).name == "Ivan"
    assert "Ivan starts the next round" in text_of(Friend().post(own_link, follow=True))


def test_a_moderator_renames_a_circle_and_a_member_for_good(ann, bob, client_of):
    moderator = client_of(CommanderFactory(is_moderator=True, is_staff=True))
    page = f"/admin/circles/circle/{ann.circle.pk}/"
    assert "Owls" in text_of(moderator.get("/admin/circles/circle/", {"q": "OWL"}))
    assert ann.circle.link not in moderator.get(f"{page}change/").content.decode()

    moderator.post(f"{page}rename/", {"name": "Circle 1"})
    moderator.post(f"/admin/circles/member/{bob.seat.pk}/rename/", {"name": "Member 2"})
    ann.press("settings/circle", name="Owls", time_zone="UTC")
    bob.press("settings/nickname", nickname="Bob")
    bob.press("settings/leave"), bob.press("join", nickname="Bob")

    assert Circle.objects.get().name == "Circle 1"
    assert [member.name for member in Member.objects.all()] == ["Ann", "Member 2"]


def test_a_moderator_renames_nothing_of_the_staffs(client_of):
    boss = Friend.opening("Boss", CommanderFactory(is_staff=True, is_superuser=True))
    moderator = client_of(CommanderFactory(is_moderator=True, is_staff=True))

    for page in (f"circle/{boss.circle.pk}", f"member/{boss.seat.pk}"):
        assert moderator.post(f"/admin/circles/{page}/rename/", {"name": "X"}).status_code == 403


def test_a_name_hidden_by_a_moderator_leaves_the_circles_too(ann, commander):
    Friend.joining(ann.circle, "Ivan", commander)

    rename_for_abuse(commander, "Commander 7")

    assert Member.objects.get(commander=commander).name == "Commander 7"
    assert "This name is taken" in text_of(Friend.joining(ann.circle, "ivan").welcome)


def test_a_hidden_name_goes_from_their_circles_name_but_not_from_a_longer_word(commander):
    ivan = Friend.opening("Ivanhoe", commander, name="Ivan's club")

    rename_for_abuse(commander, "Commander 7")

    assert (ivan.seat.name, ivan.seat.circle.name) == ("Ivanhoe", "Commander 7")


def test_a_banned_organiser_leaves_the_table_and_their_challenge_is_withdrawn(commander, client_of):
    ivan, olga = Friend.opening("Ivan", commander), CommanderFactory(username="Olga")
    bob = Friend.joining(ivan.circle, "Bob")
    ivan.pick(), ivan.play(), bob.play(), bob.look(), bob.get(bob.round.get_absolute_url())
    ivan.post(f"/circles/challenge/{olga.pk}/", {"pick": "march:1"})
    assert "Ivan" in client_of(olga).get("/").text

    ban(commander, "Abuse")

    assert bob.seat.is_organiser
    assert "Ivan" not in bob.look().text + client_of(olga).get("/").text


def test_a_seat_left_behind_at_sign_in_leads_to_where_it_is_claimed(ann, commander):
    round = ann.pick("fronts:")
    ann.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD, "guest": "not"})

    page = ann.get(round.plan_url, follow=True)

    assert "take it along first" in page.text
    assert 'action="/accounts/claim/"' in page.text
