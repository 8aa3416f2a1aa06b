import pytest

from battles.models import Battle
from battles.queries import odds
from tests.actions import text_of

pytestmark = pytest.mark.django_db


def test_the_simulator_is_open_to_guests_and_its_address_repeats_the_result(client):
    query = {"rules": " Tactical", "a.axe": "14", "a.spear": "", "d.archer": "20", "sample": 3}

    first = client.get("/battles/simulator/", query).context
    shared = client.get(first["share_url"]).context

    assert first["chosen"].forecast.attacker.fled == pytest.approx(0.336, abs=0.04)
    assert (shared["chosen"], shared["story"]) == (first["chosen"], first["story"])
    assert not Battle.objects.exists()


def test_swapping_sides_carries_the_melee_order(client):
    query = {"a.axe": 1, "a.spear": 2, "a.spear.place": 1, "d.archer": "1 000", "swap": 1}

    attacker, defender = (
        client.get("/battles/simulator/", query, follow=True).context["form"].armies
    )

    assert attacker.size == 1000
    assert [unit.key for unit in defender.line] == ["spear", "axe"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("a.axe=1", "Give each side warriors"),
        ("a.axe=1000001&d.axe=1", "The limit is 1,000,000"),
        ("a.axe=600000&a.spear=600000&d.axe=1", "would make 1,200,000"),
        ("a.axe=1.5&d.axe=1", "not a fraction"),
        ("a.axe=1&d.axe=1&rules=chess", "chess is not one of"),
        ("a.axe=1&d.axe=1&sample=x", "in digits"),
        ("a.axe=1&a.dragon=5&d.axe=1", "no unit type “dragon”"),
        ("a.axe=1&a.spear=1&d.axe=1&a.axe.place=2&a.spear.place=2", "two types have place 2"),
        ("a.axe=1&d.axe=1&a.axe.place=first", "Attacker, Axeman, order:"),
    ],
)
def test_the_simulator_names_what_it_refuses(client, query, cause):
    response = client.get(f"/battles/simulator/?{query}")

    assert cause in text_of(response)
    assert "share_url" not in response.context


@pytest.mark.parametrize("query", ["utm_source=x", "rules=basic&fbclid=1", "sample=3"])
def test_an_address_that_names_no_army_opens_an_empty_simulator(client, query):
    assert not client.get(f"/battles/simulator/?{query}").context["form"].errors


def test_the_last_sample_leads_to_the_first(client):
    last = client.get("/battles/simulator/?a.axe=1&d.axe=1&sample=1000000").context

    assert "story" in client.get(last["sample_url"]).context


@pytest.mark.parametrize(
    ("query", "flights"),
    [
        ("a.axe=9&d.axe=9&rules=basic", 0),
        ("a.axe=9&d.axe=9&rules=armored", 0),
        ("a.axe=9&d.axe=9", 2),
        ("a.axe=90&d.axe=9", 1),
        ("a.sword=9&d.sword=9", 0),
    ],
)
def test_flight_is_told_only_of_an_army_that_may_flee(client, query, flights):
    assert text_of(client.get(f"/battles/simulator/?{query}")).count("flees in") == flights


def test_only_sampled_odds_have_a_margin(client):
    pages = [
        text_of(client.get(f"/battles/simulator/?a.axe=1&d.archer=1&rules={rules}"))
        for rules in ("basic", "armored", "tactical")
    ]

    assert ["±" in page for page in pages] == [False, False, True]
    assert "Field Basic Attacker wins 60%" in pages[2]


@pytest.mark.parametrize(
    ("places", "line"),
    [
        ("a.cavalry.place=4", ["axe", "sword", "cavalry"]),
        ("a.cavalry.place=2", ["axe", "cavalry", "sword"]),
        ("a.cavalry.place=1", ["cavalry", "axe", "sword"]),
        ("a.axe.place=3&a.sword.place=1", ["sword", "cavalry", "axe"]),
        ("a.spear.place=1&a.sword.place=1", ["sword", "axe", "cavalry"]),
        ("press=earlier.a.cavalry", ["axe", "cavalry", "sword"]),
        ("press=earlier.a.axe", ["sword", "cavalry", "axe"]),
        ("press=more.a.spear&a.sword.place=1", ["sword", "axe", "cavalry", "spear"]),
    ],
)
def test_a_type_keeps_its_place_and_the_others_fill_the_gaps(client, places, line):
    url = f"/battles/simulator/?a.axe=1&a.sword=1&a.cavalry=1&d.axe=1&{places}"

    attacker, _ = client.get(url, follow=True).context["form"].armies

    assert [unit.key for unit in attacker.line] == line


def test_cavalry_in_the_fourth_place_goes_after_axemen_with_none(client):
    query = "a.axe=10&a.cavalry=10&a.cavalry.place=4&d.spear=10&d.sword=10"

    forecast = client.get(f"/battles/simulator/?{query}").context["chosen"].forecast

    assert forecast.attacker.wins == pytest.approx(0.93, abs=0.04)


def test_only_the_sampled_odds_wait_for_a_worker(client, monkeypatch):
    sent = []

    def compute(function, rules, *armies):
        sent.append(rules)
        return function(rules, *armies)

    monkeypatch.setattr(odds, "compute", compute)
    odds.forecast.cache_clear()

    client.get("/battles/simulator/", {"rules": "basic", "a.axe": 14, "d.archer": 20})

    assert sent == ["tactical"]
