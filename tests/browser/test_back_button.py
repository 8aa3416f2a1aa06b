"""Chromium and Firefox each restore forms and pages in their own way, so these run in both."""

import pytest

from armies.models import UnitType
from tests.browser.firefox import FirefoxPage, running_firefox
from tests.factories import PASSWORD, ArmyFactory

MAIN_TEXT = "document.querySelector('main').innerText"


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.full)])
def visitor(request, live_server, tmp_path):
    if request.param == "chromium":
        yield request.getfixturevalue("page")
        return
    with running_firefox(tmp_path) as driver:
        yield FirefoxPage(driver, live_server.url.replace("localhost", "127.0.0.1"))


def test_back_and_reload_never_show_one_thing_and_send_another(visitor, commander, settings):
    settings.ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
    commander.armies.all().delete()
    armies = [ArmyFactory(commander=commander, troops={"axe": size}) for size in range(111, 116)]
    visitor.goto("/accounts/login/")
    visitor.fill("[name=username]", "Ivan")
    visitor.fill("[name=password]", PASSWORD)
    visitor.click("main [type=submit]")
    visitor.wait_for_selector(".account-name")

    visitor.goto("/armies/merge/")
    visitor.click(f'[name=armies][value="{armies[2].pk}"]')
    visitor.click("main [type=submit]")
    visitor.wait_for_selector(".muster-roll")
    visitor.go_back()
    visitor.click("main [type=submit]")
    visitor.wait_for_selector(".notice.error")
    assert [army.size for army in commander.armies.all()] == [224, 112, 114, 115]

    visitor.goto(f"/battles/attack/{ArmyFactory().pk}/")
    visitor.wait_for_selector(".cell button[tabindex='-1']")
    visitor.fill("[name=count_axe]", "7")
    visitor.wait_for_selector("#odds:not(.stale)")
    for leave_and_return in (visitor.reload, lambda: (visitor.goto("/"), visitor.go_back())):
        leave_and_return()
        sent = int(visitor.evaluate("document.querySelector('[name=count_axe]').value"))
        price = visitor.evaluate("document.querySelector('[data-sum=price]').innerText")
        assert price == f"{sent * UnitType.objects.get(key='axe').price:,}"

    visitor.goto("/armies/gold/")
    assert "Starting gold" in visitor.evaluate(MAIN_TEXT)
    visitor.click("footer [action*=logout] [type=submit]")
    visitor.wait_for_selector(".account .unknown")
    visitor.go_back()
    visitor.wait_for_selector("[name=password]")
    assert "Starting gold" not in visitor.evaluate(MAIN_TEXT)
