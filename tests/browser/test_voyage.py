"""One jump's lanes in a browser, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks, steps
from tests.support.chromium import LAPTOP, PHONE

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
@pytest.mark.core
def test_who_was_awake_at_hour_10(signed_in, demo_server, viewport, theme):
    page = signed_in(demo_server, viewport, color_scheme=theme)
    steps.open_campaign(page, "Survey of the Rift")
    steps.open_voyage(page, hour=10)
    expect(page.locator("#at-that-hour")).to_contain_text("At hour 10. Minor seizure: Tik.")
    answered = page.locator("main").inner_text()
    page.reload()
    assert page.locator("main").inner_text() == answered

    shortest = page.locator(
        ".lane-line", has_text="Unconscious, for 20 s, starting at hour 9"
    ).locator("i")
    assert shortest.bounding_box()["width"] >= 6
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    assert looks.axe_violations(page) == []
