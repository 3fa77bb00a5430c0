"""Firefox and WebKit, each behind the few calls that their tests need.

Each reaches the stand-in tunnel by a proxy, and accepts the certificate that it signs for itself.
"""

import base64
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

TIMEOUT = 60  # Seconds. Only a failing test waits this long.
CSS = "css selector"


class Browser:
    """Marionette and Selenium name these calls alike, except for going to an address."""

    def __init__(self, driver, navigate):
        self.driver = driver
        self.navigate = navigate
        self.is_firefox = isinstance(driver, Marionette)

    def go(self, address):
        self.navigate(address)
        self.find("body")  # WebKit's driver may return before the page's scripts have run.

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return " ".join(self.run(script, selector).split())

    def run(self, script, *arguments):
        if self.is_firefox:
            return self.driver.execute_script(script, arguments, sandbox=None)
        return self.driver.execute_script(script, *arguments)

    def call(self, function, *arguments):
        """Run a function's source, as Playwright's `evaluate` does."""
        return self.run(f"const called = {function}\n;return called(...arguments)", *arguments)

    def resize(self, width, height):
        """The size is the page's, without the window's bars."""
        inside = "return [innerWidth, innerHeight]"
        window = self.driver.window_rect if self.is_firefox else self.driver.get_window_rect()
        old_width, old_height = self.run(inside)
        self.driver.set_window_rect(
            width=window["width"] + width - old_width, height=window["height"] + height - old_height
        )
        wait_until(
            lambda: self.run(inside) == [width, height], lambda: f"The page is {self.run(inside)}."
        )

    def pdf(self):
        """Firefox alone can print. Marionette's client has no call for it."""
        return base64.b64decode(self.driver._send_message("WebDriver:Print", {}, key="value"))

    def find(self, selector):
        script = (
            "return document.readyState == 'complete' && !!document.querySelector(arguments[0])"
        )
        wait_until(lambda: self.run(script, selector), lambda: f"Nothing matched {selector}.")
        return self.driver.find_element(CSS, selector)

    def click(self, selector):
        self.find(selector).click()

    def type(self, selector, text):
        self.find(selector).send_keys(text)

    def expect(self, selector, words):
        wait_until(
            lambda: words in self.text(selector),
            lambda: f"{selector} never said {words!r}, but {self.text(selector)!r}.",
        )


def wait_until(is_so, complaint):
    deadline = time.monotonic() + TIMEOUT
    while not is_so():
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.05)


def installed(*candidates):
    for candidate in candidates:
        if found := shutil.which(candidate):
            return found
    missing = f"{candidates[0]} is not installed."
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_port(port):
    def is_open():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    wait_until(is_open, lambda: f"Nothing listened on port {port}.")


@contextmanager
def running(command, folder, *, stdout=subprocess.DEVNULL, **environment):
    environment = {**os.environ, "HOME": str(folder), **environment}
    with subprocess.Popen(
        command, env=environment, stdout=stdout, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


@contextmanager
def firefox(folder, https_proxy):
    program = installed("firefox-esr", "firefox")
    port = free_port()
    # With no names to look up, it can reach nothing but the test's server.
    (folder / "user.js").write_text(
        f'user_pref("marionette.port", {port});\nuser_pref("network.dns.disabled", true);\n'
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(folder)]
    with running(command, folder):
        wait_for_port(port)
        driver = Marionette("127.0.0.1", port=port)
        proxy = {"proxyType": "manual", "sslProxy": https_proxy}
        driver.start_session({"proxy": proxy, "acceptInsecureCerts": True})
        try:
            yield Browser(driver, driver.navigate)
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder, https_proxy):
    """WebKitGTK, which has Safari's engine. It has no headless mode, so it gets an X server."""
    x_server = installed("Xvfb")
    web_driver = installed("WebKitWebDriver")
    program = installed("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    inspector, port = free_port(), free_port()
    proxying = [f"--proxy=http://{https_proxy}", "--ignore-host=127.0.0.1", "--ignore-tls-errors"]
    with ExitStack() as stack:
        command = [x_server, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x900x24"]
        screen = stack.enter_context(running(command, folder, stdout=subprocess.PIPE))
        browser = running(
            [program, "--automation", "--geometry=1366x900", *proxying],
            folder,
            DISPLAY=f":{int(screen.stdout.readline())}",
            WEBKIT_INSPECTOR_SERVER=f"127.0.0.1:{inspector}",
            LIBGL_ALWAYS_SOFTWARE="1",
        )
        stack.enter_context(browser)
        wait_for_port(inspector)
        command = [web_driver, f"--port={port}", f"--target=127.0.0.1:{inspector}"]
        stack.enter_context(running(command, folder))
        wait_for_port(port)
        options = webdriver.WebKitGTKOptions()
        options.accept_insecure_certs = True
        driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=options)
        yield Browser(driver, driver.get)
