import json

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from accounts.models import Player
from march.models import Run
from march.services import playing, starting
from tests.browser.conftest import PHONE, slow_down
from tests.browser.test_accessibility import faults
from tests.march.marching import next_move


@pytest.fixture(autouse=True)
def _one_road(monkeypatch):
    """Its first two cards are bands."""
    monkeypatch.setattr(starting, "new_token", lambda: "road-0")


def set_out(page):
    page.goto("/march/")
    page.click("form[action='/march/new/'] .button")
    page.wait_for_selector(".companies")


def moves():
    return [move for move, *_ in Run.objects.get().steps]


def test_ticks_show_the_odds_at_once_and_the_table_fits_a_small_russian_phone(open_page):
    page = open_page(viewport={"width": 320, "height": 568}, locale="ru")
    set_out(page)
    band, requests = page.locator("[data-key='1']"), []
    page.on("request", lambda request: request.resource_type == "xhr" and requests.append(request))

    band.click()  # A newcomer's tap before any company does nothing.
    page.click("[value=axe]")
    page.keyboard.press("T")

    chance = json.loads(band.get_attribute("data-odds"))[0b10010][0]
    expect(band.locator("[data-chance]")).to_have_text(str(chance))
    expect(page.locator("#announcer")).to_contain_text(f"{chance}%")
    assert requests == []
    controls = page.locator(".controls").bounding_box()
    assert controls["y"] + controls["height"] <= 568
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_presses_wait_their_turn_on_a_slow_line(open_page):
    page = open_page(viewport=PHONE)
    set_out(page)
    codes = [page.get_attribute(f"[data-key='{place}']", "value") for place in "12"]
    slow_down(page, 400)

    for key in "QW11ER2":
        page.keyboard.press(key)

    expect(page.locator("[name=step]")).to_have_value("2")
    assert moves() == [f"{codes[0]}:archer,axe", f"{codes[1]}:spear,sword"]


def test_it_plays_without_scripts(open_page):
    page = open_page(viewport=PHONE, java_script_enabled=False)
    set_out(page)
    page.check("[value=axe]")
    page.get_by_role("button", name="Odds").click()

    expect(page.locator("[data-key='1'] .chance")).to_be_visible()
    page.click("[data-key='1']")
    expect(page.locator("[value=axe]")).to_be_disabled()
    assert moves()[0].endswith(":axe")


@pytest.mark.full
def test_axe_finds_nothing_from_the_first_turn_to_the_ending(open_page):
    page = open_page(viewport={"width": 320, "height": 568}, locale="ru")
    page.add_init_script(AXE_SCRIPT)
    set_out(page)
    page.click("[data-all]")
    found = faults(page)
    page.click("[data-key='1']")
    page.wait_for_selector(".spent")
    found += faults(page)
    page.keyboard.press("B")
    found += faults(page)
    page.keyboard.press("Escape")
    while not Run.objects.get().finished_at:
        run = Run.objects.get()
        playing.play(
            Player(guest_id=run.guest_id), run.token, len(run.steps), next_move(run, False)
        )
    for url in (run.get_absolute_url(), "/march/", "/march/daily/", "/march/rules/"):
        found += faults(page, url)

    assert found == []
