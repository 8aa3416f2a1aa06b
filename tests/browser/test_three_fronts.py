"""What only a browser shows of three fronts: drafts, the reveal and the narrowest screen."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, sign_in

DRAFT = "sessionStorage[`plan ${location.pathname}`]"


def send_all(page, front):
    for button in page.locator(f"[value^='more.{front}.']").all():
        button.click()


def test_a_plan_survives_a_reload_and_stays_secret_from_a_friend_at_the_same_tab(
    open_page, commander
):
    page = open_page(viewport=PHONE)
    sign_in(page, commander.username)
    page.goto("/battles/wars/")
    page.click("[value=friend]")
    expect(page.locator(".cell").first).to_be_in_viewport()
    page.wait_for_load_state()
    assert page.evaluate(DRAFT) is None
    send_all(page, "basic")
    page.locator("[name^='armored.']").first.press("ArrowUp")
    page.reload()
    expect(page.locator("[name^='armored.']").first).to_have_value("1")
    draft = page.evaluate(DRAFT)

    page.click(".seal")
    expect(page.locator("h1")).to_have_text("Your plan is sealed")
    page.wait_for_load_state()
    assert page.evaluate(DRAFT) is None
    # As if the answer to the seal had been lost.
    page.evaluate(f"(draft) => {DRAFT} = draft", draft)
    page.context.clear_cookies()
    page.reload()
    expect(page.locator(".front-heads .size")).to_have_text(["0", "0", "0"])

    send_all(page, "tactical")
    page.click(".seal")
    for turned in (1, 2, 3):
        expect(page.locator(".front-cards .decided")).to_have_count(turned)
        expect(page.locator(".fronts-won")).to_be_hidden()
        page.click("[data-action=next]")
    expect(page.locator(".fronts-won")).to_have_text("1 : 2")


def test_its_tab_keeps_clear_of_its_neighbours_on_the_narrowest_phone(open_page):
    page = open_page(viewport={"width": 320, "height": 568}, locale="ru")
    page.goto("/battles/wars/")

    spills = "(tabs) => tabs.filter((tab) => tab.scrollWidth > tab.clientWidth).length"
    assert page.locator(".tabs a").evaluate_all(spills) == 0
