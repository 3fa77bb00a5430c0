import pytest
from playwright.sync_api import expect

from tests.browser import steps

pytestmark = pytest.mark.browser


def test_the_ports_show_as_they_are_typed_and_the_caret_stays(dashboard):
    page = dashboard
    page.get_by_role("link", name="Route…").click()
    field = page.get_by_label("The ports ahead")
    ports = page.locator("#understood li b")
    page.get_by_label("Where the ship starts").fill("Regina")
    field.fill("Harl -> Tolan")
    field.evaluate("field => field.setSelectionRange(4, 4)")
    expect(ports).to_have_text(["Harl", "Tolan"])
    page.keyboard.type(" -> Imbe")
    expect(ports).to_have_text(["Harl", "Imbe", "Tolan"])
    page.keyboard.type("r")
    page.get_by_role("button", name="Save").click()
    steps.expect_words(page.locator(".ports"), "Regina", "Harl", "Imber", "Tolan")
