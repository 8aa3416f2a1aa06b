"""What only a browser shows of circles: news that arrives by itself, and the reveal."""

from playwright.sync_api import expect

from circles.models import Circle
from tests.browser.conftest import PHONE
from tests.circles.friends import BEST, SECOND, Friend


def test_a_friends_coming_keeps_the_organisers_pick(open_page):
    page = open_page(viewport=PHONE)
    page.clock.install()
    page.goto("/circles/")
    page.fill("[name=name]", "Owls")
    page.click("text=Open a circle")
    page.click("summary >> text=Pick the next round")
    page.select_option("[name=pick]", "fronts:")

    Friend.joining(Circle.objects.get(), "Zoe")
    page.clock.fast_forward(4000)

    expect(page.locator(".seats")).to_contain_text("Zoe")
    expect(page.locator("[name=pick]")).to_have_value("fronts:")


def test_an_open_page_hears_of_friends_and_turns_their_cards_from_the_last(open_page):
    page = open_page(viewport=PHONE, timezone_id="Asia/Tokyo")
    page.clock.install()
    page.goto("/circles/")
    page.fill("[name=name]", "Owls")
    page.click("text=Open a circle")
    page.click("text=An evening")
    expect(page.locator(".corner")).to_have_text("Round 1 of 3")
    circle = Circle.objects.get(time_zone="Asia/Tokyo")
    for name, moves in (("Zoe", BEST), ("Bob", SECOND)):
        Friend.joining(circle, name).play(moves)

    page.click("text=Close the round now")
    page.clock.fast_forward(4000)
    expect(page.locator(".seats .done")).to_have_count(2)
    page.click("text=Close it")

    expect(page.locator("h1")).to_have_text("Bob or Zoe?", use_inner_text=True)
    expect(page.locator(".standings")).to_be_hidden()
    page.click("text=Turn a card")
    expect(page.locator("h1")).to_have_text("Zoe wins", use_inner_text=True)
    expect(page.locator(".standings")).to_be_visible()
