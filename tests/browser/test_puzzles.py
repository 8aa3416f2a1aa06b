from playwright.sync_api import expect

from battleofcards.models import Puzzle
from tests.browser.conftest import PHONE


def test_a_puzzle_is_missed_retried_and_solved_by_keyboard_through_a_reload(open_page):
    first, second = (
        Puzzle.objects.create(code=f"battle-{health}-0-9D-8C5C-", rules="battle", grade=1)
        for health in (1, 2)
    )
    page = open_page(viewport=PHONE)

    def press(key, then):
        page.wait_for_function("() => !sent")
        page.evaluate("news = null")
        page.keyboard.press(key)
        expect(page.locator("#play")).to_contain_text(then)

    page.goto("/cards/puzzles/")
    expect(page).to_have_url(first.get_absolute_url())
    press("2", then="Wrong move")
    expect(page.locator("#play h2")).to_be_focused()
    press("u", then="Exactly one move")
    press("1", then="That is the move")
    page.reload()
    press("2", then="Solved")
    expect(page.locator("#play")).to_contain_text("0 of 1 at the first try")
    press("n", then="Exactly one move")
    expect(page).to_have_url(second.get_absolute_url())


def test_a_puzzle_fits_any_phone(open_page):
    page = open_page(locale="ru")
    page.goto("/cards/puzzles/donsol-16-1-9D2C-ACQC10D-10H5CX22SAS7CQDJD/")

    for width, height in [(320, 568), (568, 320), (740, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.eval_on_selector_all(
            ".board button, .open-deck li", "all => all.map(e => e.getBoundingClientRect())"
        )
        assert max(box["bottom"] for box in boxes) <= height, (width, height)
        assert page.evaluate("document.documentElement.scrollWidth") == width
