from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Guest, Player
from accounts.services.moderation import ban
from armies.models import GameSettings, LedgerEntry
from march.belongings import Runs
from march.models import DailyRoad, Run
from march.queries import best_scores, daily_of, daily_table, open_level, place_of
from march.services.starting import new_setup, start_round
from tests.downloads import downloaded
from tests.factories import PASSWORD, CommanderFactory
from tests.march.marching import finish, form_of, fresh, next_move, set_out

pytestmark = pytest.mark.django_db
DAILY = "/march/daily/start/"


def scored(commander, score, **fields):
    fields = {"origin": "own", "level": 1, "finished_at": timezone.now()} | fields
    return Run.objects.create(commander=commander, score=score, stored_setup={}, **fields)


def give_up(client, run):
    client.post(f"{run.get_absolute_url()}give-up/")
    return fresh(run)


def test_a_win_pays_and_opens_the_next_level(owner, commander):
    assert "Win level 1 first" in owner.post("/march/new/", {"level": 2}, follow=True).text
    assert "no such level" in owner.post("/march/new/", {"level": 11}, follow=True).text

    run = finish(owner, set_out(owner), won=True)

    assert run.won
    assert commander.ledger.get(reason="march").amount == run.gold > 0
    assert {feat.feat for feat in commander.feats.all()} >= {"three_gates"}
    assert "March on level 2" in owner.get(run.get_absolute_url()).text
    assert set_out(owner).level == 2


def test_card_wins_use_up_the_same_daily_limit(owner, commander):
    for _ in range(GameSettings.load().card_pay.wins_per_day):
        LedgerEntry.objects.create(commander=commander, reason="cards", amount=1, balance=1)

    assert finish(owner, set_out(owner), won=True).gold == 0


@pytest.mark.postgres
def test_the_best_scores_list_each_commander_once_and_any_win_above_any_loss(commander):
    rival, banned = CommanderFactory(), CommanderFactory(is_active=False)
    loss, win = scored(rival, 200), scored(commander, 150, won=True)
    scored(commander, 190)
    scored(banned, 300, won=True)
    scored(rival, 300, won=True, origin="challenge")
    scored(rival, 300, won=True, level=2)

    assert list(best_scores(1)) == [win, loss]


def test_the_admin_strikes_and_restores_a_score(commander, admin):
    run = scored(commander, 100)

    admin.post(f"/admin/march/run/{run.pk}/strike/", {"reason": "A bot"})
    assert not best_scores(1)
    admin.post(f"/admin/march/run/{run.pk}/restore/")
    assert "Ivan" in admin.get("/march/best/?level=1").text


def test_todays_march_is_one_road_and_only_first_attempts_are_placed(clock, owner, outsider):
    first, other = give_up(owner, set_out(owner, DAILY)), set_out(outsider, DAILY)
    second = give_up(owner, set_out(owner, DAILY))

    assert first.stored_setup == other.stored_setup == second.stored_setup
    assert (place_of(first), place_of(second)) == (1, None)
    assert "❌⬛⬛⬛⬛\n⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛\nhttp" in owner.get("/march/daily/").text
    assert "Your place" in owner.get("/march/daily/").text

    clock.shift(timedelta(days=1))
    give_up(outsider, other)
    assert list(daily_table(first.day)) == [first]
    assert set_out(owner, DAILY).stored_setup != first.stored_setup


def test_a_streak_waits_for_today(clock, owner, commander):
    for _ in range(2):
        give_up(owner, set_out(owner, DAILY))
        assert daily_of(Player(commander)).played
        clock.shift(timedelta(days=1))

    assert daily_of(Player(commander)) == (False, None, 2)
    clock.shift(timedelta(days=1))
    assert daily_of(Player(commander)).streak == 0


def test_a_challenge_spoils_nothing_then_gives_the_same_road_for_no_reward(
    owner, outsider, commander
):
    theirs = finish(outsider, set_out(outsider), won=True)
    page = owner.get(theirs.get_absolute_url()).text
    assert f"Can you beat {theirs.score}?" in page
    assert 'class="road"' not in page

    ours = finish(owner, set_out(owner, f"{theirs.get_absolute_url()}again/"), won=True)

    assert (ours.steps, ours.gold, open_level(Player(commander))) == (theirs.steps, 0, 1)
    assert not commander.feats.exists()
    assert owner.get(ours.get_absolute_url()).text.count('class="road"') == 2
    assert "Ivan" in outsider.get(theirs.get_absolute_url()).text


def test_a_challenge_to_todays_march_is_a_first_attempt(owner, outsider):
    theirs = give_up(outsider, set_out(outsider, DAILY))

    assert set_out(owner, f"{theirs.get_absolute_url()}again/").first_attempt


def answer(client, run):
    return set_out(client, f"{run.get_absolute_url()}again/")


def rivals(client, run):
    return [rival for rival, *_ in client.get(run.get_absolute_url()).context["rivals"]]


def test_a_second_try_at_a_friends_road_never_passes_for_a_first(owner, outsider, client):
    theirs = give_up(outsider, set_out(outsider))
    first = give_up(owner, answer(owner, theirs))
    second = finish(owner, answer(owner, theirs), won=True)

    assert rivals(outsider, theirs) == [first]
    assert "not a first try" in client.get(second.get_absolute_url()).text
    sent_back = outsider.get(second.get_absolute_url())
    assert (sent_back.context["run"], rivals(outsider, second)[0]) == (theirs, second)
    assert "not a first try" in sent_back.text


def test_a_shared_daily_is_compared_however_the_friend_began_it(owner, outsider):
    theirs = give_up(outsider, set_out(outsider, DAILY))
    ours = give_up(owner, set_out(owner, DAILY))

    assert (rivals(owner, theirs), rivals(outsider, theirs)) == ([theirs], [ours])


def test_the_author_is_told_of_an_answer_until_they_look(owner, outsider):
    theirs = give_up(outsider, set_out(outsider))
    give_up(owner, answer(owner, theirs))

    assert "has answered you" in outsider.get("/").text
    outsider.get(theirs.get_absolute_url())
    assert "has answered you" not in outsider.get("/").text


def test_a_banned_players_link_and_answer_are_gone(owner, outsider, commander):
    theirs = give_up(outsider, set_out(outsider))
    ours = give_up(owner, answer(owner, theirs))

    ban(commander, "Abuse")

    assert (rivals(outsider, theirs), outsider.get(ours.get_absolute_url()).status_code) == (
        [],
        404,
    )


def test_a_daily_finished_after_midnight_is_shared_as_unranked(clock, owner):
    run = set_out(owner, DAILY)
    clock.shift(timedelta(hours=13))

    assert "unranked" in owner.get(give_up(owner, run).get_absolute_url()).text


def test_a_move_in_a_run_left_behind_at_sign_in_is_refused_aloud(client, owner):
    form = form_of(run := set_out(client), next_move(run))

    owner.post("/march/", form, headers={"HX-Request": "true"})

    assert "nothing more was done" in owner.get("/march/").text


def test_a_round_is_private_earns_nothing_and_leads_back(owner, outsider, commander):
    run = finish(
        owner,
        start_round(Player(commander), new_setup(7), "/back/", timezone.now() + timedelta(hours=1)),
        won=True,
    )
    url = run.get_absolute_url()
    page = owner.get(url).text

    assert (run.gold, open_level(Player(commander)), list(best_scores(7))) == (0, 1, [])
    assert 'href="/back/"' in page
    assert not any(words in page for words in ['class="road"', "planner", "again/"])
    assert (outsider.get(url).status_code, owner.post(f"{url}again/").status_code) == (404, 404)


def test_an_attempt_that_was_scouted_as_a_guest_takes_no_place(owner, commander):
    own, guest = set_out(owner, DAILY), Client()
    give_up(guest, set_out(guest, DAILY))

    Runs().claim(Guest.objects.get(), commander)

    assert place_of(give_up(owner, own)) is None


def test_a_guests_runs_join_an_account_but_bring_no_second_first_attempt(owner, commander):
    guest = Client()
    own = give_up(owner, set_out(owner, DAILY))
    theirs, playing = give_up(guest, set_out(guest, DAILY)), set_out(guest)
    assert Runs().describe(Guest.objects.get()) == ["2 runs of the March"]

    Runs().claim(Guest.objects.get(), commander)

    assert [fresh(run).first_attempt for run in (own, theirs)] == [True, False]
    assert playing.token in owner.get("/march/").text


def test_a_guests_win_brings_its_feat_and_its_level_to_a_new_account(client):
    finish(client, set_out(client), won=True)
    client.post(
        "/accounts/signup/", {"username": "Nina", "password1": PASSWORD, "password2": PASSWORD}
    )
    run = Run.objects.get()

    assert (run.gold, open_level(Player(run.commander))) == (0, 2)
    assert run.commander.feats.filter(feat="three_gates").exists()


def test_runs_are_in_the_download_without_their_dice_and_go_with_the_account(owner, commander):
    run = finish(owner, set_out(owner), won=False)
    [exported] = downloaded(owner)["march"]

    assert exported["moves"] == [str(step.move) for step in run.history.steps]
    assert run.setup.road.seed not in str(exported)
    commander.delete()
    assert not Run.objects.exists()


def test_clearing_takes_past_roads_and_guests_oldest_runs(clock, owner, monkeypatch):
    monkeypatch.setattr("march.belongings.MAX_GUEST_RUNS", 1)
    own, _oldest, newest = set_out(owner, DAILY), set_out(Client()), set_out(Client())
    clock.shift(timedelta(days=1))

    Runs().clear()

    assert (set(Run.objects.all()), DailyRoad.objects.count()) == ({own, newest}, 0)
