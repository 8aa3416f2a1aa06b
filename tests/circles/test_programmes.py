from datetime import UTC, date, datetime, timedelta

import pytest

from armies.models import LedgerEntry
from circles.models import Contest, Round
from march.models import Run
from tests.actions import text_of
from tests.circles.friends import BEST, SECOND, Friend, points_in
from tests.factories import CommanderFactory
from tests.fronts.warring import all_on_basic, by_the_book
from tests.march.marching import form_of, fresh, next_move


def test_an_evening_is_one_round_of_each_game_and_has_a_winner(ann, bob):
    ann.press("evening"), ann.press("evening")

    ann.play(SECOND), bob.play(BEST), ann.look()
    ann.march(), bob.march(), ann.look()
    ann.seal(all_on_basic)
    page = text_of(bob.seal(by_the_book))

    assert [round.game for round in Round.objects.reverse()] == ["cards", "march", "fronts"]
    assert list(Contest.objects.get().winners.all()) == [bob.seat]
    assert "Bob The evening is theirs" in page
    assert "Past winners Bob Evening of 14 March" in text_of(bob.look())


def test_an_evening_goes_on_without_one_who_is_absent(ann, bob, clock):
    ann.press("evening")
    ann.play()

    clock.shift(timedelta(minutes=30))
    ann.look()

    assert (ann.round.game, ann.round.is_open) == ("march", True)


def test_an_evening_ends_when_nobody_plays_a_round(ann, bob, clock):
    ann.press("evening")

    clock.shift(timedelta(days=3))
    ann.look()

    assert (Round.objects.count(), Contest.objects.get().is_over) == (1, True)


def test_the_organiser_can_skip_a_round_and_end_an_evening_early(ann, bob):
    ann.press("evening")
    ann.in_round("close")
    ann.press("evening/stop")
    ann.in_round("close")

    assert (Round.objects.count(), Contest.objects.get().is_over) == (2, True)


def test_a_week_across_a_change_of_the_clocks(ann, bob, clock):
    """Berlin's go forward on Sunday 30 March 2031."""
    clock.move_to(datetime(2031, 3, 24, 9, tzinfo=UTC), tick=False)
    ann.press("daily")
    midnights = []
    for _day in range(7):
        round = ann.round
        midnights.append(round.closes_at)
        ann.take_turn()
        if round.number == 1:
            bob.take_turn()
        clock.move_to(midnights[-1] - timedelta(seconds=1), tick=False)
        bob.look()
        assert (ann.round, Contest.objects.get().is_over) == (round, False)
        clock.shift(timedelta(seconds=1))
        bob.look()

    assert [(each.day, each.hour) for each in midnights[-2:]] == [(29, 23), (30, 22)]
    this_week, last_week = Contest.objects.all()
    assert (last_week.day, this_week.day) == (date(2031, 3, 24), date(2031, 3, 31))
    assert (last_week.rounds.count(), list(last_week.winners.all())) == (7, [ann.seat])


def test_days_when_nobody_came_have_no_round(ann, bob, clock):
    ann.press("daily")

    clock.shift(timedelta(days=40))
    ann.look()

    assert (ann.round.number, ann.round.is_open) == (2, True)


def test_a_week_ends_though_no_round_follows(ann, bob, clock):
    round = ann.pick()
    ann.play(), bob.play(SECOND), ann.get(round.get_absolute_url())

    clock.shift(timedelta(days=3))

    assert "Past winners Ann Week of 10 March" in text_of(ann.look())


def test_an_evening_fits_into_every_day(ann, bob, clock):
    ann.press("daily"), ann.press("evening")
    for _ in range(4):
        ann.in_round("close")
    assert "That is all for today" in text_of(ann.look())

    clock.shift(timedelta(days=1))
    ann.look()

    evenings = [round.contest.is_evening for round in Round.objects.reverse()]
    assert evenings == [False, True, True, True, False]


def test_a_round_picked_after_the_days_own_opens_at_once_and_ends_at_midnight(ann, bob):
    ann.press("daily"), ann.in_round("close")

    round = ann.pick("cards:donsol")

    assert (round.variant, round.closes_at) == ("donsol", datetime(2031, 3, 14, 23, tzinfo=UTC))


def test_every_day_can_be_stopped(ann, bob, clock):
    ann.press("daily"), ann.press("daily/stop")

    clock.shift(timedelta(days=1))
    ann.look()

    assert Round.objects.get().is_scored


def test_a_circle_pays_no_gold_and_moves_no_rating(commander):
    ivan = Friend.opening("Ivan", commander)
    olga = Friend.joining(ivan.circle, "Olga", CommanderFactory())
    before = (LedgerEntry.objects.count(), commander.rating)

    ivan.press("evening")
    for _ in range(3):
        ivan.take_turn(), olga.take_turn(), ivan.look()

    commander.refresh_from_db()
    assert Contest.objects.get().is_over
    assert (LedgerEntry.objects.count(), commander.rating) == before


@pytest.mark.parametrize("ending", ["the organiser closes it", "a move comes too late"])
def test_a_march_under_way_when_its_round_closes_counts_where_it_stood(ann, bob, clock, ending):
    round = ann.pick("march:1")
    ann.march(), bob.in_round("play")
    run = Run.objects.playing().get()

    if "late" in ending:
        clock.shift(timedelta(days=2))
        bob.post("/march/", form_of(run, next_move(run)))
    else:
        ann.in_round("close")
    ann.look()

    assert (fresh(run).steps, points_in(round)) == ([], {"Ann": 2, "Bob": 2})
    assert "The round has closed" in bob.get(run.get_absolute_url()).text
    assert "Continue your march" not in bob.get("/").text
