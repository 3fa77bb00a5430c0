"""The sign-in code leaves the screen, and stops working, when its dialog closes or it expires."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campaigns.server import addresses

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not addresses.on_network(), reason="A code needs a network address."),
]


def close_with_done(page):
    page.get_by_role("button", name="Done").click()


def close_with_escape(page):
    page.keyboard.press("Escape")


def wait_five_minutes(page):
    page.clock.fast_forward("05:00")


@pytest.mark.parametrize("close", [close_with_done, close_with_escape, wait_five_minutes])
def test_a_code_goes_with_its_dialog(laptop, devices, server, close):
    laptop.clock.install()
    laptop.get_by_role("button", name="Use another device").click()
    link = urlsplit(laptop.locator("dialog .link").inner_text())
    with laptop.expect_response("**/device/done/"):
        close(laptop)
    expect(laptop.locator("dialog")).to_be_hidden()
    assert link.query not in laptop.content()
    devices.tolerated.append("403")
    tablet = devices(f"{server.url}{link.path}?{link.query}")
    expect(tablet.get_by_role("alert")).to_contain_text("has been used")
