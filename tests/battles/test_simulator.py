import pytest

from battles.models import Battle
from tests.actions import text_of

pytestmark = pytest.mark.django_db


def test_the_simulator_is_open_to_guests_and_its_address_repeats_the_result(client):
    query = {"rules": " Tactical", "a.axe": "14", "a.spear": "", "d.archer": "20"}

    first = client.get("/battles/simulator/", query).context
    shared = client.get(first["share_url"]).context

    assert first["odds"].forecast.attacker.fled == pytest.approx(0.336, abs=0.03)
    assert (shared["odds"].forecast, shared["story"]) == (
        first["odds"].forecast,
        first["story"],
    )
    assert not Battle.objects.exists()


def test_swapping_sides_carries_the_melee_order(client):
    query = {"a.axe": 1, "a.spear": 2, "a.spear.place": 1, "d.archer": "1 000", "swap": 1}

    battle = client.get("/battles/simulator/", query, follow=True).context["story"].report.battle

    assert battle.attacker.before.size == 1000
    assert [unit.key for unit in battle.defender.before.line] == ["spear", "axe"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("a.axe=1", "Give the defender at least one"),
        ("a.axe=1000001&d.axe=1", "The limit is 1,000,000"),
        ("a.axe=600000&a.spear=600000&d.axe=1", "would make 1,200,000"),
        ("a.axe=1.5&d.axe=1", "not a fraction"),
        ("a.axe=1&d.axe=1&rules=chess", "chess is not one of"),
        ("a.axe=1&d.axe=1&sample=x", "in digits"),
        ("a.axe=1&a.dragon=5&d.axe=1", "no unit type “dragon”"),
    ],
)
def test_the_simulator_names_what_it_refuses(client, query, cause):
    response = client.get(f"/battles/simulator/?{query}")

    assert cause in text_of(response)
    assert "odds" not in response.context


@pytest.mark.parametrize("query", ["utm_source=x", "rules=basic&fbclid=1", "sample=3"])
def test_an_address_that_names_no_army_opens_an_empty_simulator(client, query):
    assert not client.get(f"/battles/simulator/?{query}").context["form"].errors


def test_the_last_sample_leads_to_the_first(client):
    last = client.get("/battles/simulator/?a.axe=1&d.axe=1&sample=1000000").context

    assert "story" in client.get(last["next_sample_url"]).context


def test_only_tactical_odds_speak_of_flight(client):
    pages = [
        text_of(client.get(f"/battles/simulator/?a.axe=9&d.axe=9&rules={rules}"))
        for rules in ("basic", "armored", "tactical")
    ]

    assert ["flees in" in page for page in pages] == [False, False, True]
