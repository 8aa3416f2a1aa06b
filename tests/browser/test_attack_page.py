from collections import Counter

import pytest
from playwright.sync_api import expect

from armies.models import UnitType, prices_of
from battles.models import Battle
from rules.war.trimming import fitted
from tests.browser.conftest import sign_in
from tests.factories import ArmyFactory

TROOPS = {"archer": 91, "axe": 47, "spear": 33, "sword": 60, "cavalry": 29}


@pytest.fixture
def army(commander):
    return ArmyFactory(commander=commander, troops=TROOPS)


@pytest.fixture
def target(db):
    return ArmyFactory(troops=dict.fromkeys(TROOPS, 30))


def test_an_attack_is_decided_on_one_screen_and_its_report_plays_first(open_page, army, target):
    def boxes():
        return [each.bounding_box() for each in page.locator("#attack button:visible").all()]

    page = open_page(viewport={"width": 390, "height": 844}, reduced_motion="no-preference")
    sign_in(page, "Ivan")
    page.goto(f"/battles/attack/{target.pk}/")
    expect(page.get_by_role("link", name="Order, losses")).to_be_in_viewport(ratio=1)
    before, held = boxes(), []

    page.route("**/odds/*", held.append)
    page.click("[value='fewer.count_archer']")
    page.click("[value='fit.3']")
    expect(page.locator("#odds")).to_have_class("stale")
    page.locator("[name=rules][value=basic]").click()
    assert not Battle.objects.exists()
    page.unroute("**/odds/*")
    page.click("[value='fit.2']")
    expect(page.locator(".terms")).to_contain_text("A fair fight")
    expect(page.locator(".stale")).to_have_count(0)
    assert boxes() == before

    unit_types = UnitType.objects.by_key()
    prices, ours = prices_of(unit_types), army.load(unit_types).counts
    budget = sum(30 * price for price in prices.values())
    party = fitted(
        {unit: count * (not unit.ranged) for unit, count in ours.items()}, ours, budget // 2, prices
    )
    party = fitted(party, ours, budget, prices)
    page.locator("[name=rules][value=tactical]").dblclick()
    page.wait_for_url("**/reports/*/")

    expect(page.locator("[data-state=playing]")).to_be_visible()
    expect(page.locator(".outcome")).to_be_hidden()
    skip = page.get_by_label("Skip to the outcome")
    place = skip.bounding_box()
    skip.click()
    expect(page.locator(".outcome h1")).to_be_in_viewport()
    assert skip.bounding_box() == place
    assert Battle.objects.get().read_report().battle.attacker.before.counts == +Counter(party)
    page.reload()
    expect(page.locator(".report")).to_have_attribute("data-ended", "at-once")


def test_without_scripts_enter_shows_the_odds_and_never_attacks(open_page, army, target):
    page = open_page(java_script_enabled=False)
    sign_in(page, "Ivan")
    page.goto(f"/battles/attack/{target.pk}/")

    page.fill("[name=count_archer]", "1")
    page.keyboard.press("Enter")
    page.wait_for_url("**count_archer=1&*")
    page.click("[value='fit.2']")

    expect(page.locator(".terms")).to_contain_text("A fair fight")
    assert not Battle.objects.exists()
