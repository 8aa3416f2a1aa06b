from datetime import timedelta
from unittest.mock import patch

import pytest

from battleofcards.models import CardGame
from circles.models import Attempt, Round
from circles.services import organising, rounds
from march.models import Run
from tests.actions import deal, play, text_of
from tests.circles.friends import BEST, SECOND, THIRD, Friend, points_in
from tests.factories import configure
from tests.fronts.warring import all_on_basic, by_the_book


def test_a_round_closes_when_all_have_played_and_gives_points_by_place(ann, bob, eve):
    round = ann.pick()
    ann.play(THIRD), bob.play(BEST), eve.play(SECOND)

    page = text_of(eve.get(round.get_absolute_url()))

    assert points_in(round) == {"Bob": 3, "Eve": 2, "Ann": 1}
    assert "Bob wins" in page


def test_everyone_is_dealt_the_same_deck(ann, bob):
    ann.pick("cards:donsol")

    ann.in_round("play"), bob.in_round("play")

    assert set(CardGame.objects.values_list("rules", "deck")) == {
        ("donsol", ann.round.setup["deck"])
    }
    assert CardGame.objects.count() == 2


def test_everyone_marches_the_same_road_at_any_level(ann, bob):
    round = ann.pick("march:9")

    ann.in_round("play"), ann.in_round("play"), bob.in_round("play")

    assert [(run.level, run.stored_setup) for run in Run.objects.all()] == [(9, round.setup)] * 2


def test_a_result_is_hidden_until_ones_own_is_in(ann, bob, eve):
    round = ann.pick()
    ann.play(BEST)
    bob.deal()

    for friend in (bob, eve):
        for address in (round.get_absolute_url(), f"{round.get_absolute_url()}pair/"):
            page = text_of(friend.get(address, follow=True))
            assert "Ann has played" in page
            assert "came through" not in page

    play(bob, THIRD)
    assert "Ann came through 17 Bob came through 7" in text_of(bob.look())


def test_a_poll_gives_no_score_away(ann, bob, eve):
    ann.pick()
    ann.play(BEST)
    stamp = bob.look().context["page"].stamp

    CardGame.objects.update(score=1)

    assert bob.look().context["page"].stamp == stamp


def test_plans_stay_sealed_until_the_round_closes(ann, bob, eve):
    round = ann.pick("fronts:")
    ann.seal(by_the_book), bob.seal(all_on_basic)

    page = bob.get(f"{round.get_absolute_url()}pair/", follow=True)
    assert "Your plan is sealed" in text_of(page)
    assert "%" not in text_of(page)

    eve.seal(by_the_book)
    assert points_in(round) == {"Ann": 3, "Eve": 3, "Bob": 1}
    assert "A tie: Ann, Eve" in text_of(bob.get(round.get_absolute_url()))


def test_a_card_game_is_secret_until_the_round_closes(ann, bob):
    ann.pick()
    ann.play()
    assert CardGame.objects.get().is_secret

    ann.in_round("close")

    assert not CardGame.objects.get().is_secret


def test_one_attempt_each(ann, bob):
    ann.pick()
    ann.play(THIRD)

    ann.deal()

    assert (CardGame.objects.count(), Attempt.objects.count()) == (1, 1)


def test_a_sealed_plan_cannot_be_changed(ann, bob):
    round = ann.pick("fronts:")
    ann.seal(all_on_basic)

    assert "one attempt each" in text_of(ann.seal(by_the_book))
    assert round.attempts.get().plan["tactical"] == []


def test_leaving_and_coming_back_gives_no_second_attempt(ann, bob, eve):
    ann.pick()
    bob.play(THIRD)
    bob.press("settings/leave")

    bob.press("join", nickname="Robert")
    bob.deal()

    assert CardGame.objects.count() == 1


def test_a_scout_who_leaves_is_still_shown_in_the_round(ann, bob):
    round = ann.pick()
    scout = Friend.joining(ann.circle, "Scout")
    scout.play(THIRD), scout.press("settings/leave")
    ann.play(), bob.play()

    assert "Scout" in text_of(bob.get(round.get_absolute_url()))


def test_playing_before_any_friend_has_joined_does_not_close_the_round(ann):
    ann.pick()
    ann.play()

    assert "Played: 1 of 1" in text_of(ann.look())


def test_one_who_leaves_blocks_nobody(ann, bob, eve):
    round = ann.pick()
    ann.play(), bob.play(SECOND)

    eve.press("settings/leave")
    ann.look()

    assert points_in(round) == {"Ann": 2, "Bob": 1}


def test_a_game_finished_after_the_time_was_up_earns_nothing(ann, bob, clock):
    round = ann.pick()
    ann.play(THIRD), bob.deal()

    clock.shift(timedelta(days=1, seconds=1))
    play(bob, BEST)
    ann.look()

    assert points_in(round) == {"Ann": 2, "Bob": 0}


def test_a_closed_round_deals_nothing_and_leaves_the_game_in_progress(ann, bob):
    round = ann.pick()
    ann.in_round("close")
    own = deal(bob, "2C 3C 4C 5C")

    assert "That round has closed" in text_of(bob.in_round("play", round))
    assert bob.session.game.token == CardGame.objects.get().token == own.token


def test_only_the_organiser_closes_a_round(ann, bob):
    ann.pick()

    assert "Only the organiser" in text_of(bob.in_round("close"))
    assert ann.round.is_open


def test_the_last_game_closes_the_round_though_nobody_looks(
    ann, bob, django_capture_on_commit_callbacks
):
    ann.pick()
    with django_capture_on_commit_callbacks(execute=True):
        ann.play()
    assert ann.round.is_open

    with django_capture_on_commit_callbacks(execute=True):
        bob.play()
    assert not ann.round.is_open


def test_a_crash_while_scoring_is_made_good_by_the_next_visit(ann, bob):
    ann.press("evening")
    first = ann.round
    ann.play(), bob.play(SECOND)

    with patch.object(rounds, "open_round", side_effect=SystemError), pytest.raises(SystemError):
        ann.look()
    assert points_in(first) == {"Ann": None, "Bob": None}

    bob.look(), ann.look()
    assert points_in(first) == {"Ann": 2, "Bob": 1}
    assert Round.objects.count() == 2


def test_of_two_that_score_at_once_only_the_first_is_heard(ann, bob):
    ann.press("evening")
    first = ann.round
    ann.play(), bob.play(SECOND)

    def overtaken(round):
        slow.stop()
        bob.look()
        return {}

    (slow := patch.object(rounds, "results_of", overtaken)).start()
    ann.look()

    assert points_in(first) == {"Ann": 2, "Bob": 1}
    assert Round.objects.count() == 2


def test_a_double_tap_picks_one_round(ann, bob):
    for _ in range(2):
        ann.press("pick", pick="fronts:", after=0)
    ann.in_round("close")

    assert Round.objects.count() == 1


def test_a_pick_made_during_a_round_follows_it(ann, bob):
    ann.pick()
    ann.pick("cards:scoundrel")

    ann.in_round("close")

    assert (ann.round.number, ann.round.variant) == (2, "scoundrel")


@pytest.mark.parametrize("pick", ["cards:poker", "march:11", "chess:", "", "fronts:"])
def test_only_what_the_site_offers_can_be_picked(ann, pick):
    configure(wars_enabled=False)

    assert ann.pick(pick) is None


def test_rounds_are_limited_by_the_day_and_old_ones_are_deleted(ann, clock, monkeypatch):
    monkeypatch.setattr(organising, "MAX_ROUNDS_A_DAY", 2)
    monkeypatch.setattr(rounds, "KEPT_ROUNDS", 2)
    for _ in range(2):
        ann.pick(), ann.in_round("close")

    assert "2 rounds in a day" in text_of(ann.press("pick", pick="fronts:", after=2))

    clock.shift(timedelta(days=7))
    ann.pick()
    assert [round.number for round in Round.objects.all()] == [3]


def test_an_open_page_hears_of_a_friends_game_and_of_the_end(ann, bob, eve):
    round = ann.pick()
    ann.play()

    def poll(stamp):
        shown = {"stamp": stamp, "link": ann.circle.link, "round": round.number}
        return ann.get(f"/circles/news/{ann.circle.pk}/", shown)

    stamp = ann.look().context["page"].stamp
    assert poll(stamp).status_code == 204
    bob.play()
    assert "Bob has played" in text_of(poll(stamp))
    eve.play()
    assert poll(stamp)["HX-Redirect"] == round.get_absolute_url()


def test_the_table_waits_until_the_reveal_has_been_seen(ann, bob):
    round = ann.pick()
    ann.play(), bob.play(SECOND)

    assert "Week of" not in text_of(ann.look())
    assert b"data-new" in ann.get(round.get_absolute_url()).content
    assert "Week of 10 March 1 Ann Points: 2 2 Bob Points: 1" in text_of(ann.look())
    assert b"data-new" not in ann.get(round.get_absolute_url()).content


@pytest.mark.parametrize("pick", ["cards:battle", "march:1", "fronts:"])
def test_any_two_games_stand_side_by_side(ann, bob, eve, pick):
    round = ann.pick(pick)
    ann.take_turn(), bob.take_turn(), eve.take_turn(), eve.look()

    def sides(**asked):
        page = eve.get(f"{round.get_absolute_url()}pair/", asked)
        return [side.name for side in page.context["pair"].sides]

    assert sides(a=bob.seat.pk, b=ann.seat.pk) == ["Bob", "Ann"]
    assert sides(b="nobody") == sides(a=ann.seat.pk, b=ann.seat.pk) == ["Eve", "Ann"]
