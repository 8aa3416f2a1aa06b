import re

from playwright.sync_api import expect

from battles.models import Battle
from tests.browser.conftest import PHONE, sign_in, slow_down
from tests.factories import ArmyFactory


def test_what_the_page_shows_is_what_is_sent_on_a_slow_line(open_page, commander):
    weak = ArmyFactory(commander=commander, troops={"axe": 1})
    target = ArmyFactory(troops={"axe": 20})
    page = open_page(viewport={"width": 1280, "height": 800})
    sign_in(page, "Ivan")
    page.goto(f"/battles/attack/{target.pk}/")
    army, armored = page.get_by_label("Your army"), page.locator("[value=armored]")
    strong, chosen = army.input_value(), page.locator(".chosen:visible")
    bar, odds = (page.locator(each).bounding_box() for each in (".decision", ".rule-sets"))
    assert bar["y"] >= odds["y"] + odds["height"]
    slow_down(page)

    army.select_option(str(weak.pk))
    armored.check()
    armored.press("Enter")
    expect(chosen).to_have_text(re.compile(r"Armored\s+Chance to win: 0%"))
    simulator = page.get_by_role("link", name="Open in the simulator")
    expect(simulator).to_have_attribute("href", re.compile("rules=armored&a.axe=1&"))

    page.reload()
    expect(army).to_have_value(str(weak.pk))
    expect(chosen).to_have_text(re.compile(r"Armored\s+Chance to win: 0%"))

    # The attack is pressed before the new odds have come.
    page.route(re.compile(rf"\?army={strong}$"), lambda route: None, times=1)
    army.select_option(strong)
    page.get_by_role("button", name="Attack").click()
    expect(page.get_by_text("Those odds were for another army")).to_be_visible()
    assert not Battle.objects.exists()

    page.go_back()
    expect(army).to_have_value(strong)
    expect(page.locator(".side-1")).to_contain_text("Warriors50")


def test_without_scripts_enter_on_a_rule_set_shows_the_odds(open_page, commander):
    page = open_page(java_script_enabled=False)
    sign_in(page, "Ivan")
    page.goto(f"/battles/attack/{ArmyFactory().pk}/")

    page.locator("[value=armored]").press("Enter")

    page.wait_for_url("**/odds/")
    assert not Battle.objects.exists()


def test_a_shared_simulation_opens_on_its_result(open_page):
    page = open_page(viewport=PHONE)

    page.goto("/battles/simulator/?a.axe=14&d.archer=20")

    expect(page.get_by_text("Attacker wins").first).to_be_in_viewport()
