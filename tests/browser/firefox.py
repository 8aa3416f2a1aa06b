"""Debian's Firefox, driven through Marionette, as Playwright drives only its own build of it."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette


class FirefoxPage:
    """The few methods of Playwright's page that the tests of history use."""

    def __init__(self, driver, base_url):
        self._driver, self._base_url = driver, base_url
        self.go_back, self.reload = driver.go_back, driver.refresh

    def goto(self, path):
        self._driver.navigate(self._base_url + path)

    def click(self, selector):
        self._driver.find_element(By.CSS_SELECTOR, selector).click()

    def fill(self, selector, text):
        self._driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def select_option(self, selector, value):
        self.click(f'{selector} option[value="{value}"]')

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def wait_for_selector(self, selector):
        wait = Wait(self._driver, timeout=30, ignored_exceptions=MarionetteException)
        wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))


@contextmanager
def running_firefox(profile):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("this test needs Firefox, and there is none on PATH")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # With no names resolved, Firefox's own services stay offline.
    preferences = {"marionette.port": port, "network.dns.disabled": "true"}
    lines = (f'user_pref("{name}", {value});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.start_session(timeout=60)
            yield driver
        finally:
            process.terminate()
