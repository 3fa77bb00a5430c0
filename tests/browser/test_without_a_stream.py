"""A players' page follows the game whatever becomes of its stream, or of its scripts."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import TELEVISION
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser

TEN_SECONDS = 10_000
PROXIES = {
    "refuses": lambda route: route.fulfill(status=403, body="No streams"),
    "has no such page": lambda route: route.fulfill(status=404, body="No streams"),
    "buffers": lambda route: None,
}


def behind(devices, link, pattern, proxy, viewport=PHONE):
    page = devices("about:blank", viewport)
    page.route(pattern, proxy)
    page.goto(link)
    return page


def test_phones_behind_a_proxy_and_a_television_without_scripts_follow_a_jump(
    dashboard, devices, server
):
    link = steps.players_link(dashboard, server)
    devices.tolerated += ["403", "404", "Unexpected"]
    phones = [behind(devices, link, "**/stream/*", proxy) for proxy in PROXIES.values()]
    unparsable = {"content_type": "text/javascript", "body": "const screen = ?.;"}
    screen = behind(
        devices,
        link + "screen/",
        "**/live.js",
        lambda route: route.fulfill(**unparsable),
        TELEVISION,
    )
    for button, words in (("Execute jump", "In jump 1"), ("Exit jump", "after jump 1")):
        steps.press(dashboard, button)
        pressed = time.monotonic()
        for page in (*phones, screen):
            expect(page.locator("#page")).to_contain_text(words, timeout=TEN_SECONDS)
            expect(page.locator("#alarm")).to_be_hidden()
        assert time.monotonic() - pressed < 10


def test_a_polling_phone_backs_off_on_429_and_goes_back_to_its_stream(dashboard, devices, server):
    link = steps.players_link(dashboard, server)
    devices.tolerated += ["403", "429"]
    phone = devices("about:blank", PHONE)
    phone.clock.install()
    polls = []

    def refuse(route):
        polls.append(phone.evaluate("Date.now()"))
        route.fulfill(status=429)

    phone.route("**/stream/*", PROXIES["refuses"])
    phone.route("**/poll/*", refuse)
    phone.goto(link)
    expect(phone.locator("#alarm")).to_contain_text("Out of date")
    while len(polls) < 3:
        phone.clock.run_for(1000)
        phone.wait_for_timeout(30)
    assert polls[2] - polls[1] > polls[1] - polls[0] > 5000
    phone.unroute("**/stream/*")
    phone.clock.run_for(30_000)
    expect(phone.locator("#alarm")).to_be_hidden()
    steps.press(dashboard, "Execute jump")
    expect(phone.locator("#page")).to_contain_text("In jump 1")
