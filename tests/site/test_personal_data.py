from armies.models import Army, Commander, LedgerEntry
from battleofcards.models import CardGame
from battles.models import Battle
from tests.factories import PASSWORD


def test_a_download_holds_the_players_own_data_and_no_live_deck(world, owner):
    response = owner.get("/accounts/download/")

    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert data["account"]["name"] == "Ivan"
    assert data["armies"][-1]["warriors"] == world.army.counts()
    assert sum(row["amount"] for row in data["ledger"]) == data["account"]["gold"]
    assert (len(data["battles"]), [game["moves"] for game in data["card_games"]]) == (3, ["AC KC"])
    assert owner.session.game.deck.encode() not in response.content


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
