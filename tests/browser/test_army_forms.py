"""What is typed, tapped or dragged on a slow line is what gets sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, sign_in, slow_down
from tests.factories import ArmyFactory


@pytest.fixture
def army(commander):
    commander.armies.all().delete()
    return ArmyFactory(
        commander=commander, troops={"archer": 20, "axe": 20, "spear": 9, "cavalry": 10}
    )


@pytest.fixture
def phone(open_page, army):
    page = open_page(viewport=PHONE)
    sign_in(page, "Ivan")
    return page


def count(page, key):
    return page.locator(f"[name=count_{key}]")


def test_shortcuts_and_typing_never_undo_each_other(phone, commander, army):
    phone.goto(f"/armies/{army.pk}/split/")
    slow_down(phone)

    count(phone, "spear").fill("2.5")
    expect(phone.locator(".invalid-feedback")).to_contain_text("not a fraction")
    expect(phone.locator("#outcome .army")).to_have_count(0)
    count(phone, "spear").fill("")
    phone.click("#half-archer")
    count(phone, "axe").press_sequentially("12", delay=450)
    expect(phone.locator("#outcome .army").last).to_contain_text("Warriors22")
    expect(phone.locator(".invalid-feedback")).to_have_count(0)
    phone.click("#half-spear")
    phone.click("#all-cavalry")
    phone.get_by_role("button", name="Split", exact=True).click()

    phone.wait_for_url("**/compare/*")
    assert commander.armies.last().counts() == {"archer": 10, "axe": 12, "spear": 4, "cavalry": 10}


def test_a_failed_preview_leaves_the_typing_alone_and_retries_what_is_there_now(phone, army):
    phone.goto(f"/armies/{army.pk}/recruit/")
    phone.route("**/recruit/", lambda route: route.abort())

    count(phone, "archer").press("1")
    expect(phone.locator("#trouble")).to_be_visible()
    phone.keyboard.press("0")
    phone.click("#most-axe")
    phone.wait_for_timeout(400)
    phone.unroute("**/recruit/")
    phone.get_by_role("button", name="Try again").click()

    expect(phone.locator("#outcome")).to_contain_text("Cost498")
    assert [count(phone, key).input_value() for key in ("archer", "axe")] == ["10", "34"]
    phone.click("#most-cavalry")
    expect(phone.locator(".invalid-feedback")).to_contain_text("won't buy even one")


def test_every_change_of_the_melee_order_is_kept_and_a_refusal_is_seen(phone, army):
    def drag_first_down():
        phone.locator(".grip").first.hover()
        phone.mouse.down()
        second = phone.locator(".grip").nth(1).bounding_box()
        phone.mouse.move(second["x"], second["y"] + 20, steps=2)
        phone.mouse.up()

    phone.goto(army.get_absolute_url())
    phone.locator(".grip").last.scroll_into_view_if_needed()
    slow_down(phone)

    with phone.expect_response(
        lambda response: "spear%2Ccavalry%2Caxe" in response.request.post_data
    ):
        phone.get_by_role("button", name="Cavalry: earlier").click()
        drag_first_down()
        phone.get_by_role("button", name="Spearman: earlier").click()
        phone.get_by_role("button", name="Spearman: earlier").click()

    expect(phone.locator(".line b")).to_have_text(["Spearman", "Cavalry", "Axeman"])
    army.refresh_from_db()
    assert army.melee_order == ["spear", "cavalry", "axe"]
    army.troops.filter(unit_type="spear").delete()
    drag_first_down()
    expect(phone.locator("#melee-order .notice")).to_be_in_viewport()
