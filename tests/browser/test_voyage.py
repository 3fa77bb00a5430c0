"""The voyage page in a browser: stepping through a jump, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks, steps
from tests.browser.conftest import LAPTOP, PHONE

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
@pytest.mark.core
def test_who_was_awake_at_hour_10(signed_in, demo_server, viewport, theme):
    page = signed_in(demo_server, viewport, color_scheme=theme)
    steps.open_campaign(page, "Survey of the Rift")
    steps.open_voyage(page, hour=10)
    hour = page.locator("#hour h2 strong")
    brandt = page.locator(".person", has_text="Brandt")
    expect(hour).to_have_text("Hour 10")
    expect(brandt).to_contain_text("was unconscious")

    page.locator("#fold-passengers").click()
    expect(page.locator("#fold-passengers")).to_contain_text("Hide")
    expect(hour).to_have_text("Hour 10")
    page.get_by_role("link", name="Earlier").click()
    expect(hour).to_have_text("Hour 9, 20 s")
    page.get_by_role("link", name="Earlier").click()
    expect(brandt).to_contain_text("Out of action")
    stepped_to = page.locator("main").inner_text()
    page.reload()
    assert page.locator("main").inner_text() == stepped_to

    shortest = page.locator(".lane-line", has_text="Unconscious, 20 s from hour 9").locator("i")
    assert shortest.bounding_box()["width"] >= 6
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    assert looks.axe_violations(page) == []
