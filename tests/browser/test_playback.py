import pytest
from playwright.sync_api import expect

from tests.actions import attack
from tests.browser.conftest import PHONE
from tests.factories import ArmyFactory


@pytest.fixture
def battle(live_server):
    army, target = (ArmyFactory(troops={"archer": 30, "spear": count}) for count in (40, 25))
    return attack(army, target, "tactical")


def test_a_battle_plays_pauses_steps_and_ends_on_its_reports_numbers(open_page, battle):
    page = open_page(viewport=PHONE, reduced_motion="no-preference")
    page.add_init_script("ends = 0; addEventListener('playback:ended', () => ends++)")
    page.goto(battle.get_absolute_url())
    shown, forward = page.locator(".frame:visible"), page.get_by_label("Step forward")

    page.get_by_role("button", name="Pause").click()
    assert page.evaluate("document.getAnimations().filter(each => each.animationName)") == []
    page.get_by_label("Skip to the outcome").click()
    page.get_by_label("Step back").click()
    expect(shown).to_contain_text(f"Round {len(battle.report['rounds'])}")
    for _ in range(2):
        forward.press("Enter")

    expect(forward).to_be_focused()
    left = [str(sum(battle.report[side]["after"].values())) for side in ("attacker", "defender")]
    expect(shown.locator(".score b")).to_have_text(left)
    assert page.evaluate("ends") == 2

    page.get_by_role("button", name="Watch again").click()
    page.evaluate("setInterval(() => document.getAnimations().forEach(each => each.finish()), 20)")
    page.wait_for_selector("[data-state=ended]")
    expect(shown.locator(".score b")).to_have_text(left)
    assert page.evaluate("ends") == 3


def test_without_scripts_or_motion_every_frame_is_a_still(open_page, battle):
    for options in ({}, {"java_script_enabled": False, "reduced_motion": "no-preference"}):
        page = open_page(**options)
        page.goto(battle.get_absolute_url())

        assert page.locator(".frame:visible").count() == len(battle.report["rounds"]) + 2
        assert not page.locator(".player").is_visible()
