"""Quit, and the help for phones that cannot connect."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_another_device import ON_A_NETWORK
from tests.support.servers import Server

pytestmark = pytest.mark.browser


@pytest.fixture
def server(tmp_path, migrated):
    with Server(tmp_path / "data", [sys.executable, "-c", ON_A_NETWORK], copy_of=migrated) as made:
        yield made


@pytest.fixture
def dashboard(laptop):
    steps.start_campaign(laptop, "Far Horizon", steps.MONGOOSE)
    return laptop


def test_quit_asks_first_and_leaves_a_page_that_needs_no_server(laptop, server):
    laptop.get_by_role("link", name="Quit").click()
    laptop.get_by_role("link", name="Cancel").click()
    laptop.reload()
    laptop.get_by_role("link", name="Quit").click()
    fetched = []
    laptop.on("response", lambda response: fetched.append(response.url))
    loaded = laptop.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    laptop.get_by_role("button", name="Quit Jumpsick").click()
    expect(laptop.get_by_role("heading")).to_contain_text("You can close this tab")
    assert server.process.wait(10) == 0
    assert {url for url in fetched if url.endswith((".css", ".js"))} <= set(loaded)


def test_the_causes_show_after_a_minute_and_go_when_a_phone_comes(dashboard, server):
    page = dashboard
    page.clock.install()
    page.get_by_role("link", name="Players", exact=True).click()
    link = page.locator(".link").inner_text()
    page.wait_for_load_state()
    causes = page.get_by_role("region", name="No phone has reached this laptop over Wi-Fi yet")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.fast_forward("00:40")
    server.client().get(link).raise_for_status()  # The laptop itself is no phone.
    expect(causes).to_be_hidden()
    assert [url for url in asked if "reached" in url] == []
    page.clock.fast_forward("00:20")
    expect(causes).to_be_visible()

    switch = page.get_by_role("switch", name="how long they will be ill")
    switch.click()
    expect(switch).not_to_be_checked()
    assert causes.is_visible()

    server.other_device().get(link).raise_for_status()
    expect(causes).to_be_hidden()
