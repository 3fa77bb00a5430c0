import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_ten_low_berths_in_three_clicks_and_one_undo(devices, demo_server):
    link = demo_server.run("signin").stdout.split()[-1]
    page = devices(link, base_url=demo_server.url)
    page.get_by_role("link", name="The Spinward Run").click()
    page.get_by_role("link", name="Crew", exact=True).click()
    page.get_by_role("link", name="Name", exact=True).click()
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Name")
    button = page.get_by_role("button", name="Put in low berths")
    expect(button).to_be_hidden()
    boxes = page.locator("tbody [name=who]")
    risks = page.locator("tbody tr:nth-child(-n + 10) [data-label='Jump risk']")
    before = risks.all_text_contents()

    boxes.nth(0).click()
    boxes.nth(9).click(modifiers=["Shift"])
    expect(page.locator("#selected-count")).to_have_text("10 selected")
    assert Axe().run(page).response["violations"] == []
    button.click()

    expect(risks).to_have_text(["no check"] * 10)
    expect(button).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    expect(risks).to_have_text(before)
