import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.models import Army, Commander, LedgerEntry
from battleofcards.models import CardGame
from battles.models import Battle
from tests.downloads import downloaded
from tests.factories import PASSWORD

pytestmark = pytest.mark.postgres


def test_a_download_holds_the_players_own_data_and_no_live_deck(world, owner):
    response = owner.get("/accounts/download/")

    content = response.getvalue()
    data = json.loads(content)
    assert response["Content-Disposition"].startswith("attachment")
    assert data["account"]["name"] == "Ivan"
    assert data["armies"][-1]["warriors"] == world.army.counts()
    assert sum(row["amount"] for row in data["ledger"]) == data["account"]["gold"]
    assert (len(data["battles"]), [game["moves"] for game in data["card_games"]]) == (3, ["AC KC"])
    assert owner.session.game.deck.encode() not in content


def test_deleting_needs_the_password(world, owner):
    owner.post("/accounts/delete/", {"password": "guess"})

    assert Commander.objects.named("Ivan").exists()


def test_deleting_removes_all_but_the_opponents_reports(world, owner):
    reports = list(Battle.objects.values_list("report", flat=True))

    owner.post("/accounts/delete/", {"password": PASSWORD})

    gone = world.commander.pk
    assert not Army.objects.filter(commander=gone).exists()
    assert not LedgerEntry.objects.filter(commander=gone).exists()
    assert not CardGame.objects.exists()
    assert list(Battle.objects.values_list("report", flat=True)) == reports
    assert owner.get("/armies/").status_code == 302


def test_a_download_reads_long_lists_a_few_rows_at_a_time_and_in_order(owner, commander):
    games = (CardGame(player=commander, status="won", score=score) for score in range(120))
    CardGame.objects.bulk_create(games)

    with CaptureQueriesContext(connection) as queries:
        scores = [game["score"] for game in downloaded(owner)["card_games"]]

    assert scores == list(reversed(range(120)))
    assert sum('"battleofcards_cardgame"."deck"' in each["sql"] for each in queries) == 3
