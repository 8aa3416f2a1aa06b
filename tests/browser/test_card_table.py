import gzip

import pytest
from playwright.sync_api import expect

from rules.cards.effects import Event
from tests.actions import dealing
from tests.browser.conftest import DESKTOP, PHONE

DECK = "AD AC KC 2H QS 3H JS 4H"
#: Each move with the key that makes it.
WIN = [
    ("AD", "1"),
    ("AC", "2"),
    ("KC", "3"),
    ("QS", "2"),
    ("2H", "1"),
    ("JS", "4"),
    ("3H", "1"),
    ("4H", "2"),
]
LOSS = [("skip", "s"), ("QS", "1"), ("JS", "3")]
FIRST_LOAD_BYTES = 45_000


def start(page, deck=DECK, rules="battle"):
    page.goto("/cards/")
    with dealing(deck, rules), page.expect_navigation():
        page.click("main form button[type=submit]")


def card(page, move):
    return page.locator(f'button[name=move][value="{move}"]')


def log_of(page):
    """The moves that the server has played, once nothing more is on its way."""
    page.wait_for_function("() => !sent")
    return [line.split()[0] for line in reversed(page.locator(".log li").all_inner_texts())]


def at_step(page, step):
    page.wait_for_selector(f'.ending, [name=step][value="{step}"]', state="attached")
    # htmx binds a new table a moment after it appears.
    expect(page.locator(".htmx-added")).to_have_count(0)
    # After a slow answer, new cards can't be taken before there has been time to see them.
    page.wait_for_function(
        "() => !window.htmx || !news?.wasLate || performance.now() - news.at > TIME_TO_LOOK"
    )


@pytest.mark.parametrize(
    ("moves", "ending", "score"), [(WIN, "You won", "24"), (LOSS, "You died", "−30")]
)
@pytest.mark.parametrize("way", ["pointer", "keyboard", "no script"])
def test_a_game_is_won_and_lost(open_page, way, moves, ending, score):
    page = open_page(java_script_enabled=way != "no script")
    start(page)
    loads = []
    page.on("framenavigated", loads.append)

    for step, (move, key) in enumerate(moves, start=1):
        if way == "keyboard":
            page.keyboard.press(key)
        else:
            card(page, move).click()
        at_step(page, step)

    expect(page.locator(".ending h2")).to_have_text(ending)
    expect(page.locator(".total dd")).to_have_text(score)
    assert len(loads) == (len(moves) if way == "no script" else 0)


def test_focus_moves_on_and_the_result_is_announced(page):
    start(page)

    card(page, "AC").press("Enter")

    expect(card(page, "KC")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Dragon 14, bare-handed: −14 health.")
    expect(page.locator("#announcer")).to_contain_text("Health 6.")


def test_skip_and_undo_work_on_a_russian_layout(page):
    start(page)

    for step, (key, code) in enumerate([("ы", "KeyS"), ("1", "Digit1"), ("г", "KeyU")], start=1):
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
        at_step(page, step)

    expect(page.locator(".log li")).to_have_text(["You skip: the table goes under the deck."])


def test_a_double_click_never_takes_the_card_dealt_under_it(page):
    start(page, "2C 3C 4C 5C 2S 3S 4S")
    for step, move in enumerate(["2C", "3C"], start=1):
        card(page, move).click()
        at_step(page, step)

    card(page, "4C").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        at_step(page, 3)
    page.reload()

    expect(page.locator(".log li")).to_have_count(3)


@pytest.mark.parametrize("lost", ["request", "response"])
def test_a_move_lost_on_the_network_says_so_and_is_retried_once(page, lost):
    def cut(route):
        if lost == "response":
            route.fetch()
        route.abort()

    start(page)
    page.route("**/cards/", cut, times=1)

    card(page, "AD").click()
    expect(page.get_by_role("alert")).to_contain_text("didn't answer")
    page.get_by_role("button", name="Try again").click()

    expect(page.locator(".log li")).to_have_text(["Sunblade 14 is your weapon now."])
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.locator(".status")).to_contain_text("Take 2 cards")


def test_a_move_does_not_scroll_the_page(open_page):
    page = open_page(viewport=PHONE)
    start(page)
    page.evaluate("scrollTo(0, 90)")

    card(page, "2H").click()
    at_step(page, 1)

    assert page.evaluate("scrollY") == 90


@pytest.mark.parametrize(("rules", "locale"), [("battle", "en"), ("scoundrel", "ru")])
def test_the_table_fits_any_phone_with_targets_of_44_pixels(open_page, rules, locale):
    page = open_page(viewport=PHONE, locale=locale)
    start(page, "2D 9C 10H QS KS JS 3C", rules)
    for step, move in enumerate(["2D", "9C", "10H"], start=1):
        card(page, move).click()
        at_step(page, step)
    page.click("[data-key=H]")
    page.wait_for_selector(".pointed-at")

    for width, height in [(360, 640), (320, 568), (568, 320), (740, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        targets, weapon = (
            page.eval_on_selector_all(selector, "all => all.map(e => e.getBoundingClientRect())")
            for selector in (".board button, .masthead nav a", ".in-hand p")
        )
        assert len(targets) == (17 if rules == "scoundrel" else 13)
        assert min(min(box["width"], box["height"]) for box in targets) >= 44
        assert max(box["bottom"] for box in targets + weapon) <= height, (width, height)
        assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "deal"), ("reduce", "none")])
def test_dealing_is_animated_unless_less_motion_is_asked_for(open_page, motion, animation):
    page = open_page(reduced_motion=motion)
    start(page)

    expect(page.locator(".slot").first).to_have_css("animation-name", animation)


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_first_load_is_small(open_page, locale):
    page = open_page(locale=locale)
    page.goto("/")
    page.click("main form button[type=submit]")
    cold = open_page(locale=locale, storage_state=page.context.storage_state())
    urls = set()
    cold.on("request", lambda request: urls.add(request.url.partition("#")[0]))

    cold.goto("/cards/", wait_until="networkidle")

    sizes = {url: len(gzip.compress(cold.request.get(url).body())) for url in urls}
    assert any(url.endswith("cards.svg") for url in sizes)
    assert sum(sizes.values()) <= FIRST_LOAD_BYTES, sizes


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_cards_keep_their_size_after_every_kind_of_move(open_page, viewport):
    page = open_page(viewport=viewport)
    start(page, "AC KC QC JC 2C 2H 3H 2D 3C 4C 5H 6H 7H")
    width, events = page.locator(".slot").first.bounding_box()["width"], set()

    for step, move in enumerate(["skip", "2C", "2H", "3H", "2D", "3C", "4C"], start=1):
        card(page, move).click()
        at_step(page, step)
        events.add(page.get_attribute(".board", "data-event"))
        assert page.locator(".slot").first.bounding_box()["width"] == width, move

    assert events == set(Event)


def test_the_lesson_keeps_its_step_when_the_language_changes(page):
    page.goto("/cards/lesson/")
    card(page, "7D").click()
    at_step(page, 1)

    page.get_by_role("button", name="Русский").click()

    expect(page.locator(".counter")).to_have_text("Шаг 2 из 12")


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (568, 320), (1440, 900)], ids=str)
def test_no_control_moves_and_no_text_spills_during_a_turn(open_page, size):
    page = open_page(viewport=dict(zip(("width", "height"), size, strict=True)), locale="ru")
    start(page, "2D 9C QS KS JS 3C 10D 2H", "scoundrel")
    places = "all => all.map(e => JSON.stringify(e.getBoundingClientRect()))"
    spilt = "all => all.filter(e => e.scrollHeight > e.clientHeight + 2).map(e => e.innerText)"

    seen = []
    for key in ["", "H", "1", "H", "2", "H"]:
        if key:
            page.keyboard.press(key)
        log_of(page)
        seen.append(page.eval_on_selector_all('.control, button[value="KS"]', places))
        assert page.eval_on_selector_all(".status, .in-hand, .control", spilt) == []

    assert seen == [seen[0]] * len(seen)


def test_a_link_is_copied_over_plain_http(page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    start(page, "2C")
    card(page, "2C").click()
    at_step(page, 1)
    page.get_by_role("link", name="Challenge a friend").click()
    page.evaluate("addEventListener('copy', (e) => (window.copied = e.target.value))")

    page.get_by_role("button", name="Copy the result").click()

    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("window.copied").endswith(page.url)
