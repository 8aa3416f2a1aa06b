import pytest
from playwright.sync_api import expect

from armies.models import UnitType
from tests.actions import dealing
from tests.browser.conftest import PHONE, sign_in
from tests.factories import PASSWORD, CommanderFactory, configure


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name).first


def test_a_newcomers_journey_through_both_games(page, open_page):
    configure(gold_per_card_point=5)
    CommanderFactory(username="Olga", armies=[{"archer": 3}])
    CommanderFactory(username="Boss", is_staff=True, is_superuser=True)

    page.goto("/cards/")
    with dealing("3C"):
        page.locator("main form button").first.click()
        expect(page.get_by_role("button", name="Bat")).to_be_visible()
    link(page, "Sign in").click()
    link(page, "Sign up").click()
    page.get_by_label("Commander's name").fill("Иван")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    button(page, "Sign up").click()
    page.get_by_role("button", name="Bat").click()
    expect(page.locator(".ending")).to_contain_text("You earned 85 gold")
    link(page, "Review").click()
    expect(page.get_by_role("heading", name="Best score found: 17")).to_be_visible()

    link(page, "Armies").click()
    link(page, "Vanguard").click()
    link(page, "Split").click()
    button(page, "Half of every type").click()
    expect(page.get_by_role("textbox", name="Cavalry")).to_have_value("5")
    page.get_by_role("textbox", name="Axeman").fill("20")
    expect(page.locator(".side .size").last).to_have_text("Warriors 35")
    page.get_by_label("New army's name").fill("Raiders")
    button(page, "Split").click()
    expect(page.locator(".army:target")).to_contain_text("Raiders")

    admin = open_page()
    sign_in(admin, "boss")
    admin.goto(f"/admin/armies/unittype/{UnitType.objects.get(key='axe').pk}/change/")
    admin.get_by_label("Most damage").fill("60")
    button(admin, "Preview in the balance lab").click()
    expect(admin.locator("#lab")).to_contain_text("After this change", timeout=30_000)
    button(admin, "Save").click()
    expect(admin.locator(".success")).to_be_visible()

    link(page, "Opponents").click()
    page.get_by_label("Commander or army").fill("olga")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=olga")
    link(page, "Olga").click()
    page.get_by_role("button", name="Choose another army").click()
    link(page, "Raiders").click()
    expect(page.get_by_role("textbox", name="Cavalry")).to_have_value("5")
    page.get_by_role("button", name="Forest Tactical").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Victory")
    expect(page.locator(".side-1")).to_contain_text("2–60")
    link(page, "Reports").click()
    expect(page.locator(".summary")).to_have_count(1)


@pytest.mark.parametrize(
    ("url", "field", "typed", "answer"),
    [
        ("/armies/compare/", "q", "nobody", "No army or commander has such a name"),
        ("/armies/compare/", "q", "scarecrow", "Old Scarecrow: Field poachers"),
    ],
)
def test_a_long_form_brings_its_answer_into_view(open_page, commander, url, field, typed, answer):
    page = open_page(viewport=PHONE)
    sign_in(page, "Ivan")
    page.goto(url)

    page.fill(f'[name="{field}"]', typed)
    page.keyboard.press("Enter")

    expect(page.get_by_text(answer).locator("visible=true")).to_be_in_viewport()
