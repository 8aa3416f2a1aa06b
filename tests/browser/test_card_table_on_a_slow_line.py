"""What is pressed while an answer is on its way is played in order, or not at all."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, slow_down
from tests.browser.test_card_table import at_step, card, log_of, start


def press(page, *keys, pause=230):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(pause)


def tap(page, box, times=1):
    for _ in range(times):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(250)


def test_keys_are_played_in_order_but_never_past_a_deal_or_a_failure(page):
    start(page, "AC 9H KC 2S 2C 3C 4C 5C")
    slow_down(page)
    page.click(".log")

    press(page, *"123412341")
    assert log_of(page) == ["Dragon", "Chalice", "Forest"]

    at_step(page, 3)
    page.route("**/cards/", lambda route: route.abort(), times=1)
    press(page, "1", "2", "3", pause=100)
    expect(page.get_by_role("alert")).to_be_visible()
    assert len(log_of(page)) == 3


def test_undo_works_twice_and_a_double_tap_stops_at_the_ending(open_page):
    page = open_page(viewport=PHONE, has_touch=True)
    start(page, "2C 3C 4C")
    slow_down(page)
    # Measured beforehand, as an answer may replace a control while it is being measured.
    controls = card(page, "2C"), card(page, "3C"), page.locator("[data-key=U]")
    first, second, undo = (control.bounding_box() for control in controls)

    tap(page, first, times=2)
    tap(page, second)
    tap(page, undo, times=2)
    at_step(page, 4)
    assert log_of(page) == []

    slow_down(page, 0)
    press(page, "1", "2", pause=0)
    at_step(page, 6)
    heard = "document.addEventListener('click', (e) => (window.heard = e.target.className))"
    page.evaluate(f"() => {heard}")
    box = card(page, "4C").bounding_box()
    page.mouse.click(box["x"] + 50, box["y"] + 50)
    page.wait_for_selector(".ending")
    page.evaluate("() => (window.heard = null)")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("window.heard") is None


def test_enter_twice_presses_one_button_twice_and_the_numpad_needs_num_lock(page):
    start(page)
    for key, code in [("End", "Numpad1"), ("ArrowDown", "Numpad2"), ("3", "Numpad3")]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    assert log_of(page) == ["Forest"]

    for key in "HUS":
        button = page.locator(f"[data-key={key}]")
        button.focus()
        for _ in range(2):
            page.keyboard.press("Enter")
            moves = log_of(page)
            page.wait_for_timeout(50)
        expect(button).to_be_focused()
        assert moves == {"H": ["Forest"], "U": [], "S": ["You"]}[key]


def test_a_replay_steps_as_often_as_asked_and_stays_at_its_end(page):
    start(page, "2C 3C")
    press(page, "1", "2", pause=0)
    page.goto(page.get_by_role("link", name="Replay").get_attribute("href"))
    slow_down(page)

    page.get_by_role("link", name="Next").focus()
    press(page, "Enter", "Enter")
    assert log_of(page) == ["Rat", "Bat"]

    press(page, "Enter", pause=0)
    assert log_of(page) == ["Rat", "Bat"]


def test_a_key_for_an_empty_place_does_not_cancel_those_behind_it(page):
    start(page, "2C 3C 4C 5C 2S")
    slow_down(page, 300)

    press(page, *"1213", pause=30)

    assert len(log_of(page)) == 3


def test_a_click_counts_though_an_answer_comes_between_down_and_up(page):
    start(page, "2C 3C 4C 5C 2S")
    card(page, "3C").hover()
    slow_down(page, 300)

    page.keyboard.press("1")
    page.mouse.down()
    at_step(page, 1)
    page.mouse.up()

    assert log_of(page) == ["Rat", "Bat"]
