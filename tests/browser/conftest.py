"""Chromium, driven against a live server."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.factories import PASSWORD

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
# The shell is Chromium without its windows, and opens a page for a third of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    if not (path := next(filter(None, map(shutil.which, _NAMES)), None)):
        pytest.skip("the browser tests need Chromium, and there is none on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE)


@pytest.fixture
def open_page(browser, live_server):
    """Opens a fresh visitor's page. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def opened(**options):
        defaults = {"base_url": live_server.url, "viewport": DESKTOP, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


def sign_in(page, name):
    page.goto("/accounts/login/")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url("/")


def slow_down(page, milliseconds=600):
    """From now on every request of the page takes that much longer."""
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})
