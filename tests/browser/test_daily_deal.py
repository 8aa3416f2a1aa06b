from datetime import timedelta

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from battleofcards.models import DailyDeal
from heroes_lib.moments import today
from tests.browser.conftest import PHONE
from tests.browser.test_accessibility import faults
from tests.browser.test_card_table import at_step, card

#: Stands in for the share sheet, and notes what the page asks of the speaker and the motor.
DEVICE = """
  window.felt = [];
  navigator.share = async ({ text }) => felt.push(text);
  navigator.vibrate = () => felt.push("buzz");
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { felt.push("tone"); start.call(this, at); };
"""


def test_an_evening_with_the_daily_deal(open_page, clock):
    DailyDeal.objects.create(day=today(), deck="9D 8C 7C")
    page = open_page(viewport=PHONE)
    page.add_init_script(DEVICE)
    page.add_init_script(AXE_SCRIPT)
    page.goto("/cards/daily/")
    page.get_by_role("button", name="Play today's deal").click()

    card(page, "9D").click()
    at_step(page, 1)
    assert page.evaluate("felt") == [], "the table is silent until asked"
    page.get_by_label("Sound").check()
    page.get_by_label("Vibration").check()
    page.wait_for_function("() => localStorage.haptics")
    page.reload()
    page.wait_for_function("() => perform !== null")
    card(page, "8C").click()
    at_step(page, 2)
    assert page.evaluate("felt") == ["tone", "buzz"]

    card(page, "7C").click()
    expect(page.locator("#best")).to_contain_text("20", timeout=30_000)
    page.get_by_role("button", name="Share").click()
    assert "Won, score 20\n⬜⬜⬜⬜" in page.evaluate("felt.at(-1)")
    assert faults(page) == []

    device = page.context.new_cdp_session(page)
    manifest = device.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).ok

    clock.shift(timedelta(hours=11, minutes=59))
    page.clock.install()
    page.goto("/cards/daily/")
    expect(page.get_by_role("timer")).to_contain_text("00:0")
    page.clock.fast_forward("01:01")
    expect(page.get_by_role("link", name="A new day has begun")).to_be_visible()
