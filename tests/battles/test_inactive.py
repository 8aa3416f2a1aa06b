"""The admin, the armyless and the absent come last in the lists."""

from datetime import timedelta

import pytest

from armies.models import Commander
from tests.actions import text_of
from tests.factories import CommanderFactory, configure

pytestmark = pytest.mark.django_db


@pytest.fixture
def crowd(clock):
    """The better a player's rating and match, the more reason they have to stand aside."""
    players = [CommanderFactory(username="Away", armies=[{"axe": 55}])]
    clock.shift(timedelta(days=14))
    players += [
        CommanderFactory(username="Boss", is_staff=True, armies=[{"axe": 60}]),
        CommanderFactory(username="Empty", armies=[]),
        CommanderFactory(username="Keen", armies=[{"axe": 500}]),
    ]
    for place, player in enumerate(players):
        Commander.objects.filter(pk=player.pk).update(rating=1400 - place)
    return players


def listed(client):
    rows = client.get("/battles/rankings/").context["rows"]
    opponents = client.get("/battles/").context["opponents"]
    return [f"{place} {each}" for place, each in rows], [
        str(each.shown.army.commander) for each in opponents
    ]


def test_the_admin_the_armyless_and_the_absent_come_last(crowd, owner):
    assert listed(owner) == (
        ["1 Keen", "2 Ivan", "None Away", "None Boss", "None Empty"],
        ["Keen", "Away", "Boss"],
    )
    profiles = [text_of(owner.get(f"/battles/commanders/{each.pk}/")) for each in crowd]
    for page, place in zip(
        profiles, ("— long away", "— the site's admin", "— no army", "1"), strict=True
    ):
        assert f"Place {place}" in page
    assert owner.get(f"/battles/attack/{crowd[1].armies.get().pk}/").context["choices"]


def test_a_visit_brings_a_player_back_and_the_switch_brings_all(crowd, owner, client_of):
    client_of(crowd[0]).get("/cards/")
    assert listed(owner)[0][0] == "1 Away"

    configure(inactive_last=False)
    assert listed(owner) == (
        ["1 Away", "2 Boss", "3 Empty", "4 Keen", "5 Ivan"],
        ["Away", "Boss", "Keen"],
    )


def test_pages_run_on_from_the_active_to_the_inactive(monkeypatch, crowd, owner):
    monkeypatch.setattr("battles.queries.rankings.PAGE_SIZE", 1)
    pages = [owner.get("/battles/rankings/", {"page": page}) for page in range(1, 6)]

    assert [str(each.context["rows"][0][1]) for each in pages] == [
        "Keen",
        "Ivan",
        "Away",
        "Boss",
        "Empty",
    ]
