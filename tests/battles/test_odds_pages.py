import pytest
from django.db import connection

from armies.models import UnitType
from battles.models import Battle
from battles.queries import odds
from tests.actions import text_of
from tests.armies.test_admin import MAGE, form_data
from tests.factories import ArmyFactory

pytestmark = pytest.mark.django_db


def chances(client, army, target):
    options = client.get(f"/battles/attack/{target.pk}/", {"army": army.pk}).context["options"]
    return {each.rules: each.odds and each.odds.forecast.attacker.wins for each in options}


def test_the_attack_page_gives_each_rule_sets_odds_with_a_margin(owner, commander):
    ours, theirs = (
        ArmyFactory(commander=commander, troops={"axe": 7}),
        ArmyFactory(troops={"cavalry": 9}),
    )

    page = text_of(owner.get(f"/battles/attack/{theirs.pk}/", {"army": ours.pk}))

    assert chances(owner, ours, theirs)["basic"] == pytest.approx(0.538, abs=0.02)
    assert page.count("margin of error ±") == page.count("Yours Mean Likely Axeman") == 3


def test_no_forecast_outlives_a_change_of_stat_or_army(owner, army, target):
    assert chances(owner, army, target)["basic"] == 1

    UnitType.objects.filter(key="axe").update(min_damage=0, max_damage=0)
    assert chances(owner, army, target)["basic"] == 0

    army.troops.update(unit_type="spear")
    assert chances(owner, army, target)["basic"] == 1


def test_past_the_rate_limit_the_odds_go_but_the_attack_stays(settings, owner, army, target):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "forecast": (1, 60)}
    chances(owner, army, target)

    assert list(chances(owner, army, target).values()) == [None] * 3
    assert owner.get("/battles/simulator/?a.axe=1&d.axe=1").status_code == 429


def test_a_better_order_is_offered_and_saved_with_one_click(owner, commander):
    ours = ArmyFactory(commander=commander, troops={"sword": 30, "spear": 30})
    theirs = ArmyFactory(troops={"cavalry": 28, "sword": 26})
    url, data = f"/battles/attack/{theirs.pk}/", {"army": ours.pk, "rules": "tactical"}
    before = chances(owner, ours, theirs)["tactical"]

    page = owner.post(url, data | {"suggest": 1})
    owner.post(url, data | {"order": "spear,sword"})

    assert "A better order: Spearman → Sword and shield" in text_of(page)
    assert "Enemies killed, on average" in text_of(page)
    assert chances(owner, ours, theirs)["tactical"] > before + 0.1
    assert "makes no real difference" in text_of(owner.post(url, data | {"suggest": 1}))
    assert not Battle.objects.exists()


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


def test_the_lab_previews_a_change_without_saving_it(admin):
    axe = UnitType.objects.get(key="axe")

    data = form_data(axe, price=1, max_damage=3)
    response = admin.post(f"/admin/armies/unittype/{axe.pk}/lab/", data)

    page = text_of(response)
    assert "After this change: “Axeman” beats every other type at this price (Basic)" in page
    assert "After this change: “Axeman” can't hurt “Sword and shield”" in page
    assert [len(section.maps) for section in response.context["lab"].sections()] == [2] * 6
    assert UnitType.objects.get(key="axe").price == axe.price


def test_the_lab_previews_a_new_type_and_names_bad_stats(admin):
    lab = admin.post("/admin/armies/unittype/lab/", MAGE).context["lab"]
    refused = admin.post("/admin/armies/unittype/lab/", MAGE | {"hp": 0})

    assert [len(each.rows) for each in lab.sections()[0].maps] == [5, 6]
    assert "Hit points: Ensure" in text_of(refused)


@pytest.mark.django_db(transaction=True)
def test_nothing_is_computed_inside_a_transaction(monkeypatch, owner, admin, commander, target):
    ours = ArmyFactory(commander=commander, troops={"axe": 3, "spear": 4})
    in_transaction = {}
    for name in ("fight", "forecast", "best_order", "balance"):

        def watched(*args, name=name, real=getattr(odds, name)):  # noqa: B008
            in_transaction[name] = in_transaction.get(name) or connection.in_atomic_block
            return real(*args)

        monkeypatch.setattr(odds, name, watched)
    url, data = f"/battles/attack/{target.pk}/", {"army": ours.pk, "rules": "basic"}

    stamp = owner.post(url, data | {"suggest": 1}).context["stamp"]
    owner.post(url, data | {"stamp": stamp})
    admin.get("/admin/armies/unittype/lab/")

    assert in_transaction == dict.fromkeys(("fight", "forecast", "best_order", "balance"), False)
