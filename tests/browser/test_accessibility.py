import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.actions import deal, play
from tests.browser.conftest import DESKTOP, PHONE, sign_in
from tests.factories import CommanderFactory
from tests.site.world import build_world

NOT_PAGES = (
    "/healthz",
    "/download/",
    "/order/",
    "/resume/",
    "/militia/",
    "/read/",
    "/logout/",
    "/language/",
)


@pytest.fixture
def world(commander, owner):
    """With the widest names that there can be."""
    return build_world(commander, owner, enemy="Ш" * 30, army_name="Ш" * 40)


def take_over(page, client, live_server):
    cookie = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    page.context.add_cookies([cookie])


def faults(page, url=None):
    if url:
        page.goto(url)
    # Preloading makes axe inline the admin's style sheets, against the site's policy.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    found = [(page.url, each["id"], each["nodes"][0]["html"][:150]) for each in violations]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append((page.url, "scrolls sideways", ""))
    return found


@pytest.mark.parametrize(
    ("viewport", "locale"), [(PHONE, "ru"), (DESKTOP, "en")], ids=["phone", "desktop"]
)
def test_axe_finds_nothing_on_any_page(open_page, live_server, world, owner, viewport, locale):
    page = open_page(viewport=viewport, locale=locale)
    found = [
        fault
        for url in ("/", "/accounts/signup/", "/accounts/login/")
        for fault in faults(page, url)
    ]

    take_over(page, owner, live_server)
    for url in world.pages:
        if not url.endswith(NOT_PAGES):
            found += faults(page, url)
    page.goto(f"/armies/{world.army.pk}/split/")
    page.fill("[name=count_axe]", "-1")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    found += faults(page)
    deal(owner, "5D AC KC 2H 3H", "scoundrel")
    for moves in ("5D", "bare:AC KC"):
        play(owner, moves)
        found += faults(page, "/cards/")

    assert found == []


def test_axe_finds_nothing_in_the_admin(page, world):
    CommanderFactory(username="Boss", is_staff=True, is_superuser=True)
    found = faults(page, "/admin/login/")
    sign_in(page, "Boss")

    assert found + [fault for url in world.admin_pages for fault in faults(page, url)] == []
