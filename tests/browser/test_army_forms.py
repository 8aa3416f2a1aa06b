"""The grid and the melee order in a browser: what is shown is what gets sent."""

import pytest
from playwright.sync_api import expect

from armies.models import UnitType
from tests.browser.conftest import sign_in, slow_down
from tests.factories import ArmyFactory


@pytest.fixture
def army(commander):
    commander.armies.all().delete()
    return ArmyFactory(
        commander=commander, troops={"archer": 20, "axe": 20, "spear": 9, "cavalry": 10}
    )


@pytest.fixture
def phone(open_page, army):
    page = open_page(viewport={"width": 390, "height": 844})
    sign_in(page, "Ivan")
    return page


def count(page, key):
    return page.locator(f"[name=count_{key}]")


def test_totals_follow_the_grid_and_no_control_moves(phone, commander, army):
    def boxes():
        return [each.bounding_box() for each in phone.locator(".grid button:visible").all()]

    phone.goto(f"/armies/{army.pk}/split/")
    before = boxes()

    phone.click("[value='fill.all']")
    expect(phone.locator(".fate").first).to_contain_text("Someone must stay", use_inner_text=True)
    assert boxes() == before
    phone.click("[value='fill.half']")
    count(phone, "spear").fill("2.5")
    expect(count(phone, "spear")).to_have_attribute("aria-invalid", "true")
    count(phone, "spear").fill(" 4 ")
    count(phone, "axe").press("ArrowUp")
    phone.check("[name=step][value=ten]")
    phone.click("[value='more.count_cavalry']")
    phone.wait_for_url("**axe=11*cavalry=10")
    phone.reload()

    expect(phone.locator(".side .size")).to_have_text(["Warriors 24", "Warriors 35"])
    expect(phone.locator("[data-sum=hp]")).to_have_text(["72", "143"])
    slow_down(phone)
    phone.get_by_role("button", name="Split", exact=True).dblclick()
    phone.wait_for_url("**/armies/#*")
    assert [each.size for each in commander.armies.all()] == [24, 35]


def test_recruiting_stops_at_the_gold_that_is_left(phone, commander, army):
    phone.goto(f"/armies/{army.pk}/recruit/")

    count(phone, "archer").fill("10")
    count(phone, "axe").press("Shift+ArrowUp")
    phone.click("[value='more.count_cavalry']")

    form = phone.locator(".grid")
    left = int(form.locator("[data-from]").inner_text())
    assert 0 <= left < UnitType.objects.get(key="axe").price
    expect(count(phone, "cavalry")).to_have_value("")
    form.get_by_role("button", name="Recruit", exact=True).click()
    expect(phone.locator(".gold b")).to_have_text(str(left))


def test_the_page_shows_the_melee_order_that_is_stored_even_after_a_failed_save(phone, army):
    names = phone.locator(".unit-card .name")
    phone.goto(army.get_absolute_url())
    phone.get_by_role("button", name="Cavalry: earlier").click()
    expect(names).to_have_text(["Archer", "Axeman", "Cavalry", "Spearman"])

    phone.route("**/order/", lambda route: route.abort())
    phone.get_by_role("button", name="Cavalry: earlier").click()
    expect(phone.locator("#trouble")).to_be_visible()
    expect(names).to_have_text(["Archer", "Axeman", "Cavalry", "Spearman"])
    phone.unroute("**/order/")
    phone.reload()

    expect(names).to_have_text(["Archer", "Axeman", "Cavalry", "Spearman"])
    army.refresh_from_db()
    assert army.melee_order == ["axe", "cavalry", "spear"]
