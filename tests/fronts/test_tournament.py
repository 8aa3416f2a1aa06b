"""The daily tournament: entering, settling, prizes, rating and seasons."""

import re
from datetime import date, timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client

from armies.models import Commander, LedgerEntry
from fronts.forecast.lords import Lord
from fronts.models import Entry, SeasonScore, Tournament
from fronts.queries.tournament import seasons_won
from fronts.services import tournament as service
from heroes_lib.moments import today
from rules.war import tournament as rules
from rules.war.fronts import even_split
from tests.downloads import downloaded
from tests.factories import CommanderFactory
from tests.fronts.warring import all_on_basic, by_the_book, enter, fields_of, text

pytestmark = pytest.mark.django_db
DAY, TABLE = date(2031, 3, 14), "/battles/wars/tournament/2031-03-14/"
A_DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def _quick_wars(clock, monkeypatch):
    """The lords have tests of their own. Here each puts everyone on one front, and comes last."""
    monkeypatch.setattr(service, "lords_plan", lambda lord, army: all_on_basic(army.warriors))
    monkeypatch.setattr(rules, "_WARS_EACH", 100)
    monkeypatch.setattr(service, "compute", lambda function, *args: function(*args))


def prizes():
    paid = LedgerEntry.objects.filter(reason="tournament")
    return sorted(paid.values_list("commander__username", "amount"))


def test_after_midnight_the_home_page_settles_the_day_and_tells_the_result(clock, owner, outsider):
    assert "Your plan is sealed" in text(enter(owner, by_the_book))
    enter(outsider)
    assert "Ivan" not in text(outsider.get(TABLE))
    clock.shift(A_DAY)

    home, table = text(owner.get("/")), outsider.get(TABLE)

    assert "Tournament: place 1 of 7" in home
    assert "Your prize: 300 gold" in home
    assert prizes() == [("Ivan", 300), ("Outsider", 200)]
    assert f'href="{TABLE}">A tournament prize: 14 March' in text(owner.get("/armies/gold/"))
    assert "Every plan met every other" in text(table)
    [(first, plan), (second, _), *last] = table.context["rows"]
    assert (first.commander.username, second.commander.username) == ("Ivan", "Outsider")
    # The lords have one plan here, so they stand in the order of entry.
    assert [entry.lord for entry, _ in last] == list(Lord)
    assert first.points > 950
    assert sum(front.size for front in plan) == first.tournament.army.warriors.size
    assert SeasonScore.objects.get(commander=first.commander).rating == first.rating > 1040
    [listed] = downloaded(owner)["three_fronts"]["tournaments"]
    assert listed["prize"] == 300


def test_one_plan_a_day_and_none_after_midnight(clock, owner, outsider):
    enter(owner)
    assert "sealed already" in text(enter(owner, all_on_basic))
    late = fields_of(even_split(Tournament.objects.get().army.warriors))
    clock.shift(timedelta(hours=12))

    assert "closed at midnight" in text(outsider.post(f"{TABLE}seal/", late, follow=True))
    assert Entry.objects.exclude(commander=None).get().plan["armored"]


def test_a_family_at_one_address_all_play_for_gold(clock, owner, outsider):
    enter(owner)
    enter(outsider, by_the_book)
    clock.shift(A_DAY)

    owner.get(TABLE)

    assert prizes() == [("Ivan", 200), ("Outsider", 300)]


def test_a_plan_sent_twice_is_entered_once_and_not_refused(owner):
    enter(owner)

    assert "sealed already" not in text(enter(owner))
    assert Entry.objects.count() == 1


def act_on(client, action, name="Ivan"):
    entry = Entry.objects.get(commander__username=name)
    return client.post(f"/admin/fronts/entry/{entry.pk}/{action}/", {"reason": "Twins"})


def names_in_table(client):
    return [
        str(entry.commander) for entry, _ in client.get(TABLE).context["rows"] if not entry.lord
    ]


def test_an_entry_struck_before_midnight_does_not_play(clock, owner, outsider, admin):
    enter(owner, by_the_book)
    enter(outsider)

    act_on(admin, "strike")

    assert "A moderator struck your entry: Twins" in text(enter(owner))
    clock.shift(A_DAY)
    assert "being settled" in text(act_on(admin, "restore"))
    assert names_in_table(owner) == ["Outsider"]
    assert prizes() == [("Outsider", 300)]


def test_an_entry_struck_later_leaves_the_table_and_the_season(clock, owner, admin):
    enter(owner)
    clock.shift(A_DAY)
    assert names_in_table(owner) == ["Ivan"]
    points = SeasonScore.objects.get().points

    for action, names, kept in [("strike", [], 0), ("restore", ["Ivan"], points)]:
        for _ in range(2):
            act_on(admin, action)
        assert (names_in_table(owner), SeasonScore.objects.get().points) == (names, kept)
        assert len(owner.get("/battles/wars/season/").context["rows"]) == len(names)


def test_a_moderator_strikes_a_player_but_not_themselves(owner, admin, client_of):
    assert "Tournament entries" in text(admin.get("/admin/fronts/entry/"))
    moderator = client_of(CommanderFactory(username="Mod", is_moderator=True, is_staff=True))
    enter(owner)
    enter(moderator)

    assert [act_on(moderator, "strike", name).status_code for name in ("Ivan", "Mod")] == [302, 403]


def test_a_banned_player_leaves_a_settled_table(clock, owner, client):
    enter(owner)
    clock.shift(A_DAY)
    assert names_in_table(client) == ["Ivan"]

    Commander.objects.filter(username="Ivan").update(is_active=False)

    assert "Ivan" not in text(client.get(TABLE))


@pytest.mark.parametrize("step", ["_hand_out", "_add_to_season", "change_gold", "_close"])
def test_a_settlement_cut_short_is_finished_and_pays_once(clock, client_of, monkeypatch, step):
    monkeypatch.setattr(service, "_ENTRIES_A_TRANSACTION", 1)
    monkeypatch.setattr(service, "_PAUSE_SECONDS", 0)
    for number, planner in enumerate((by_the_book, even_split)):
        enter(client_of(CommanderFactory(username=f"P{number}")), planner)
    clock.shift(A_DAY)
    real, calls = getattr(service, step), []

    def dying(*args, **kwargs):
        if calls or step == "_close":
            raise OperationalError
        calls.append(real(*args, **kwargs))

    with patch.object(service, step, dying):
        service.settle_when_due()
    assert Tournament.objects.due().exists()
    service.settle_when_due()

    assert not Tournament.objects.due().exists()
    assert prizes() == [("P0", 300), ("P1", 200)]
    assert list(SeasonScore.objects.values_list("days", flat=True)) == [1, 1]
    assert Entry.objects.count() == 7


def test_a_process_that_is_overtaken_changes_nothing(clock, owner, monkeypatch):
    enter(owner)
    clock.shift(A_DAY)

    def slowly(function, *args):
        monkeypatch.setattr(service, "compute", at_once)
        service.settle_due()
        return function(*args)

    at_once = service.compute
    monkeypatch.setattr(service, "compute", slowly)
    service.settle_due()

    assert (prizes(), Entry.objects.count()) == ([("Ivan", 300)], 6)


def test_a_large_field_is_settled_in_the_background(clock, owner, monkeypatch):
    monkeypatch.setattr(service, "_MOST_SETTLED_AT_ONCE", 0)
    enter(owner)
    clock.shift(A_DAY)

    with patch.object(service, "in_background") as start:
        assert "The wars are being fought" in text(owner.get(TABLE))

    start.assert_called_with(service.settle_due)


def test_the_banned_and_the_departed_do_not_play(clock, owner, outsider, client):
    enter(owner)
    enter(outsider)
    Commander.objects.filter(username="Ivan").update(is_active=False)
    Commander.objects.get(username="Outsider").delete()
    clock.shift(A_DAY)

    assert [entry.lord != "" for entry, _ in client.get(TABLE).context["rows"]] == [True] * 5
    assert prizes() == []


def test_a_season_adds_up_the_days_and_crowns_its_winner(clock, commander, owner, outsider):
    for days in (1, 17, 1):
        enter(owner, by_the_book)
        enter(outsider, all_on_basic)
        assert bool(seasons_won(commander)) == (today().month == 4)
        clock.shift(days * A_DAY)

    march = owner.get(f"/battles/wars/season/{DAY}/").context

    entries = list(commander.entries.order_by("tournament_id"))
    assert (march["own"].points, march["own_place"]) == (entries[0].points + entries[1].points, 1)
    april = commander.season_scores.get(season="2031-04-01")
    assert april.rating == 1000 + sum(entry.rating_change for entry in entries)
    assert seasons_won(commander) == [date(2031, 3, 1)]
    assert seasons_won(Commander.objects.get(username="Outsider")) == []
    assert "Champion of Three fronts" in text(outsider.get(f"/battles/commanders/{commander.pk}/"))


def test_equal_points_share_a_place_in_the_season_and_the_banned_have_none(client):
    february, scores = date(2031, 2, 1), (1000, *[900] * 21, 800)
    rivals = [CommanderFactory(is_active=points < 1000) for points in scores]
    for rival, points in zip(rivals, scores, strict=True):
        rival.season_scores.create(season=february, points=points, days=1, rating=1000)

    pages = [client.get(f"/battles/wars/season/{february}/", {"page": n}) for n in (1, 2)]

    assert [place for page in pages for place, _ in page.context["rows"]] == [*[1] * 21, 22]
    assert [seasons_won(rival) for rival in rivals[:2]] == [[], [february]]


def test_no_page_depends_on_a_plan_before_midnight(owner, outsider, admin):
    enter(owner)
    visits = [(Client(), TABLE), (outsider, TABLE), (outsider, "/accounts/download/")]
    visits += [(admin, f"/admin/fronts/tournament/{url}") for url in ("", f"{DAY}/change/")]

    def seen():
        return [re.sub(r'value="\w{64}"', "", text(each.get(url))) for each, url in visits]

    before = seen()
    Entry.objects.update(plan=all_on_basic(Tournament.objects.get().army.warriors).record)

    assert seen() == before
    assert all("Archer" in page for page in (*before[:2], *before[3:]))
