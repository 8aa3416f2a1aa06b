import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.actions import deal, play
from tests.browser.conftest import DESKTOP, PHONE, sign_in
from tests.factories import CommanderFactory
from tests.site.world import build_world

# Preloading makes axe inline the admin's style sheets, against the site's policy.
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.map((each) => [each.id, each.nodes[0].html.slice(0, 150)]);
}"""


@pytest.fixture
def world(commander, owner):
    """With the widest names that there can be."""
    return build_world(commander, owner, enemy="Ш" * 30, army_name="Ш" * 40)


def take_over(page, client, live_server):
    cookie = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    page.context.add_cookies([cookie])


def pages_of(world, client):
    """Whole pages. An address that redirects leads to one that is checked under its own."""
    return [url for url in world.pages if b"</body>" in client.get(url).getvalue()]


def faults(page, url=None):
    if url:
        page.goto(url)
    found = [(page.url, *violation) for violation in page.evaluate(VIOLATIONS)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append((page.url, "scrolls sideways", ""))
    return found


@pytest.mark.parametrize(
    ("viewport", "locale"), [(PHONE, "ru"), (DESKTOP, "en")], ids=["phone", "desktop"]
)
@pytest.mark.full
def test_axe_finds_nothing_on_any_page(open_page, live_server, world, owner, viewport, locale):
    page = open_page(viewport=viewport, locale=locale)
    page.add_init_script(AXE_SCRIPT)
    found = [
        fault
        for url in ("/", "/accounts/signup/", "/accounts/login/")
        for fault in faults(page, url)
    ]

    take_over(page, owner, live_server)
    for url in pages_of(world, owner):
        found += faults(page, url)
    page.goto(f"/armies/{world.army.pk}/split/")
    page.fill("[name=count_axe]", "-1")
    with page.expect_navigation():
        page.click(".decision .button")
    found += faults(page)
    deal(owner, "5D AC KC 2H 3H", "scoundrel")
    for moves in ("5D", "bare:AC KC"):
        play(owner, moves)
        found += faults(page, "/cards/")

    assert found == []


@pytest.mark.full
def test_axe_finds_nothing_in_the_admin(page, world):
    CommanderFactory(username="Boss", is_staff=True, is_superuser=True)
    page.add_init_script(AXE_SCRIPT)
    found = faults(page, "/admin/login/")
    sign_in(page, "Boss")

    assert found + [fault for url in world.admin_pages for fault in faults(page, url)] == []
