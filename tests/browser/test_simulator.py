import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_the_odds_and_the_link_follow_every_edit(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/battles/simulator/?a.axe=10&a.cavalry=9&d.spear=10&d.sword=10&sample=1")
    link, wins = page.locator("#share-url"), page.locator("#outcome b").first
    expect(wins).to_be_in_viewport()
    held = []
    page.route("**/simulator/?*", lambda route: held.append(route), times=1)

    with page.expect_request("**/simulator/?*"):
        page.get_by_role("button", name="Attacker, Cavalry: more").click()
    expect(link).to_be_hidden()
    held[0].continue_()

    expect(link).to_be_visible()
    expect(link).to_have_value(re.compile("a.cavalry=10&"))
    expect(wins).to_have_text(re.compile(r" 9\d%"))
    expect(page.locator("#sample")).to_be_empty()

    page.locator("[value='earlier.a.cavalry']").click()
    expect(link).to_have_value(re.compile("a.cavalry.place=1"))
    expect(wins).to_have_text(re.compile(r" <?\d%"))
    page.wait_for_url(re.compile("a.cavalry.place=1"))
    page.reload()
    expect(wins).to_have_text(re.compile(r" <?\d%"))

    page.fill("[name='a.axe']", "1.5")
    expect(page.get_by_text("not a fraction")).to_be_in_viewport()
    expect(link).to_have_count(0)
