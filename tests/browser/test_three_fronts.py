"""What only a browser shows of three fronts: drafts, the reveal and the narrowest screen."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, sign_in
from tests.factories import PASSWORD
from tests.fronts.warring import open_war, seal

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
        page.locator("[data-action=next]").press("Enter")
    expect(page.locator(".fronts-won")).to_have_text("1 : 2")


def test_its_tabs_and_those_of_cards_make_one_row_on_the_narrowest_phone(open_page):
    page = open_page(viewport={"width": 320, "height": 568}, locale="ru")

    for place in ("/battles/wars/", "/cards/new/"):
        page.goto(place)
        tops = page.locator(".tabs a").evaluate_all("(tabs) => tabs.map((tab) => tab.offsetTop)")
        assert len(set(tops)) == 1, place


def test_whoever_answers_too_late_sees_that_their_plan_was_refused(open_page, owner, outsider):
    page = open_page(viewport=PHONE)
    seal(owner, challenge := open_war(owner, "friend"))
    page.goto(challenge.get_absolute_url())
    send_all(page, "tactical")
    seal(outsider, challenge)

    with page.expect_navigation():
        page.click(".seal")

    expect(page.locator(".reveal")).to_have_attribute("data-stage", "ended")
    expect(page.locator("#messages .error")).to_be_in_viewport()


def test_back_past_a_refused_form_opens_a_page(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/battles/wars/")
    page.click("[value=friend]")
    page.wait_for_load_state()
    page.click(".seal")
    expect(page.locator(".planner .alert")).to_be_visible()
    page.wait_for_load_state()
    send_all(page, "basic")
    page.click(".seal")
    expect(page.locator("h1")).to_have_text("Your plan is sealed")

    assert page.go_back().request.method == "GET"

    expect(page.locator("h1")).to_be_visible()


def test_a_guests_half_made_plan_is_there_after_signing_up(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/battles/wars/")
    page.click("[value=friend]")
    page.wait_for_load_state()
    address = page.url
    send_all(page, "basic")
    placed = page.locator("[name^='basic.']").first.input_value()

    page.goto(f"/accounts/signup/?next={urlsplit(address).path}")
    page.fill("[name=username]", "Newcomer")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    field.press("Enter")

    page.wait_for_url(address)
    expect(page.locator("[name^='basic.']").first).to_have_value(placed)


def test_go_on_stays_put_and_a_second_tap_on_seal_skips_nothing(open_page, owner):
    page = open_page(viewport=PHONE)
    seal(owner, challenge := open_war(owner, "friend"))
    page.add_init_script(
        """addEventListener("DOMContentLoaded", () => document.querySelector("[data-action=all]")
            ?.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true })))"""
    )
    page.goto(challenge.get_absolute_url())
    send_all(page, "tactical")
    page.click(".seal")

    places = []
    for turned in (1, 2, 3):
        expect(page.locator(".front-cards .decided")).to_have_count(turned)
        for scroll in (0, 9999):
            page.evaluate(f"scrollTo(0, {scroll})")
            places.append(page.locator("[data-action=next]").bounding_box())
        page.locator("[data-action=next]").press("Enter")

    assert places == [places[0]] * 6
