from datetime import timedelta

import pytest

from accounts.models import Player
from circles.display.news import news_of
from circles.models import Circle, Round
from circles.queries.today import last_result, seats_of, waiting_for
from tests.actions import text_of
from tests.circles.friends import BEST, SECOND, Friend
from tests.factories import CommanderFactory
from tests.fronts.warring import all_on_basic, by_the_book, open_war, seal


def signed_in(name):
    friend = Friend()
    friend.commander = CommanderFactory(username=name)
    friend.force_login(friend.commander)
    return friend


@pytest.fixture
def ivan(db, clock):
    return signed_in("Ivan")


@pytest.fixture
def olga(db):
    return signed_in("Olga")


def challenge(challenger, rival, pick="fronts:"):
    page = challenger.post(f"/circles/challenge/{rival.commander.pk}/", {"pick": pick}, follow=True)
    challenger.circle = rival.circle = Circle.objects.first()
    return page


def news_for(friend):
    return [(each.name, each.text) for each in news_of(waiting_for(Player(friend.commander)))]


def test_a_challenge_is_told_answered_and_counted(ivan, olga):
    assert "Seal the plan" in text_of(challenge(ivan, olga))
    ivan.seal(by_the_book)
    assert news_for(ivan) == []
    assert news_for(olga) == [("You and Ivan", "Your turn: Three fronts")]

    olga.seal(all_on_basic)

    assert news_for(olga) == []
    assert news_for(ivan) == [("You and Olga", "The results are in")]
    profile = text_of(olga.get(f"/battles/commanders/{ivan.commander.pk}/"))
    assert "0 : 0 Cards Challenge 0 : 0 The March Challenge 0 : 1 Three fronts" in profile


def test_the_score_counts_circles_and_wars_but_no_unanswered_challenge(ivan, olga, clock):
    challenge(ivan, olga), ivan.seal()
    clock.shift(timedelta(days=7))
    seal(ivan, war := open_war(ivan, "friend"), all_on_basic)
    seal(olga, war, by_the_book)
    first = Friend.opening("Vanya", ivan.commander)
    second = Friend.joining(first.circle, "Olya", olga.commander)
    first.pick(), first.play(BEST), second.play(SECOND), first.look()
    ivan.get(ivan.round.get_absolute_url())

    assert "0 : 0 Cards" in text_of(ivan.look()), "the reveal is given away"
    ivan.get(first.round.get_absolute_url())
    profile = text_of(ivan.look())

    assert "1 : 0 Cards Challenge 0 : 0 The March Challenge 0 : 1 Three fronts" in profile


def test_challenges_that_cross_are_one(ivan, olga):
    challenge(ivan, olga), challenge(ivan, olga), challenge(olga, ivan, "cards:battle")

    assert Round.objects.get().game == "fronts"


def test_nobody_joins_a_duel_or_closes_its_round(ivan, olga):
    challenge(ivan, olga)

    assert Friend.joining(ivan.circle, "Eve").welcome.status_code == 404
    assert "Only the organiser" in text_of(ivan.in_round("close"))


def test_one_who_leaves_is_challenged_no_more_until_they_challenge(ivan, olga):
    challenge(ivan, olga)
    olga.press("settings/leave")

    assert "Olga takes no challenges from you" in text_of(challenge(ivan, olga))
    assert news_for(olga) == []
    assert "Seal the plan" in text_of(challenge(olga, ivan))


def test_nobody_challenges_themselves(ivan):
    assert challenge(ivan, ivan).status_code == 404
    assert "Challenge" not in text_of(ivan.get(f"/battles/commanders/{ivan.commander.pk}/"))


def test_todays_round_waits_before_anyone_has_dealt_it(ivan, clock):
    organiser = Friend.opening("Ivan", ivan.commander)
    organiser.press("daily"), organiser.in_round("close")
    assert news_for(ivan) == []

    clock.shift(timedelta(days=1))

    assert news_for(ivan) == [("Owls", "Today's round is waiting")]


def test_how_ones_circle_did_is_told_only_after_the_reveal(ann, bob):
    round, player = ann.pick(), Player(guest_id=bob.seat.guest_id)
    ann.play(BEST), bob.play(SECOND), ann.look()
    [seat] = seats_of(player)
    assert last_result(seat).place is None

    bob.get(round.get_absolute_url())

    assert last_result(seat) == (bob.circle, 2, 2)
