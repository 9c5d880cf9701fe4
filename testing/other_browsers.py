"""Firefox, and WebKit, which is Safari's engine and not Safari. Selenium drives them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from testing.browser import PATIENCE_MS, PLAIN_HTTP_HOST, SIZES, session_cookie

NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));"""


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox(url):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("network.dns.localDomains", PLAIN_HTTP_HOST)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        viewport = dict(zip(("width", "height"), SIZES["phone"], strict=True))
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport=viewport
        )
        yield Phone(driver, url.replace("127.0.0.1", PLAIN_HTTP_HOST))


@contextmanager
def webkit(url):
    options = webdriver.WebKitGTKOptions()
    path = _program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display:
        environment = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(450, 800)  # It goes no narrower.
            yield Phone(driver, url)


@contextmanager
def _display():
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Phone:
    def __init__(self, driver, url):
        self.driver, self._url = driver, url
        # A live screen may redraw an element between finding it and pressing it.
        self._wait = WebDriverWait(driver, 2 * PATIENCE_MS / 1000, 0.1, [WebDriverException])

    def sign_in(self, user):
        self.driver.get(f"{self._url}/sign-in/")
        self.driver.add_cookie(
            {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(user)}
        )

    def open(self, path):
        self.driver.get(f"{self._url}{path}")
        self.driver.execute_script(NOTE_ERRORS)

    def until(self, holds, what=""):
        return self._wait.until(lambda _driver: holds(), what)

    def shows(self, text):
        self.until(lambda: text in self.driver.find_element(By.TAG_NAME, "body").text, text)

    def press(self, selector, text=""):
        def pressed():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return any(text in each.text and not each.click() for each in found)

        self.until(pressed, f"{selector} {text}")

    def assert_sound(self):
        """No script has failed, and a full-screen page does not scroll."""
        seen = self.driver.execute_script(
            """const page = document.documentElement;
            const { scrollWidth, scrollHeight, clientWidth, clientHeight } = page;
            const isTooOld = document.querySelector(".too-old").offsetHeight > 0;
            return [errors, scrollWidth - clientWidth, scrollHeight - clientHeight, isTooOld]"""
        )
        assert seen == [[], 0, 0, False]
