import pytest
from playwright.sync_api import expect

from tests.browser import looks, steps
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser


@pytest.mark.core
def test_ten_low_berths_in_four_clicks_and_one_undo(signed_in, demo_server):
    page = signed_in(demo_server)
    steps.open_campaign(page, "The Spinward Run")
    steps.go_to(page, "Crew")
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
    steps.open_crew_menu(page)
    assert looks.axe_violations(page) == []
    button.click()

    expect(risks).to_have_text(["no check"] * 10)
    expect(button).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    expect(risks).to_have_text(before)


def test_a_change_to_all_that_match_leaves_nobody_ticked(dashboard):
    steps.generate_passengers(dashboard, 120)
    steps.go_to(dashboard, "Crew")
    dashboard.get_by_role("link", name="Jump risk").click()
    expect(dashboard.locator("[aria-sort]")).to_contain_text("Jump risk")
    dashboard.check("#whole-page")
    dashboard.check("#all-matching")
    steps.open_crew_menu(dashboard)
    steps.press(dashboard, "Put in low berths")
    expect(dashboard.locator("#selected-count")).to_have_text("0 selected")
    expect(dashboard.locator("[name=who]:checked")).to_have_count(0)


def test_the_menu_fits_a_phone_and_marks_whoever_is_ticked(dashboard):
    page = dashboard
    steps.add_character(page, {"Name": "Drax", "END": 4, "Kind": "Crew"})
    steps.go_to(page, "Crew")
    page.set_viewport_size(PHONE)
    page.get_by_label("Select Drax", exact=True).check()
    assert page.locator("#action-bar").bounding_box()["height"] < PHONE["height"] / 6
    steps.open_crew_menu(page)
    expect(page.locator("#crew-changes > div")).to_be_in_viewport(ratio=0.99)
    steps.press(page, "Make antagonists")
    secrets = page.locator("tbody tr", has_text="Drax").locator(".secret")
    expect(secrets).to_contain_text("antagonist", ignore_case=True)


def test_ticks_outlast_paging_sorting_and_searching(dashboard):
    page = dashboard
    steps.generate_passengers(page, 68)
    steps.go_to(page, "Crew")
    count = page.locator("#selected-count")
    kiera = page.get_by_label("Select Kiera", exact=True)

    kiera.check()
    page.get_by_role("link", name="Next").click()
    expect(count).to_have_text("1 selected, 1 not shown")
    page.get_by_label("Select all 70").check()
    page.get_by_label("Find by name or role").fill("Kiera player")
    page.get_by_role("button", name="Find").click()
    expect(count).to_have_text("70 selected, 69 not shown")
    kiera.uncheck()
    page.get_by_role("link", name="Name", exact=True).click()
    expect(page.locator("[aria-sort]")).to_have_text("Name")
    steps.open_crew_menu(page)
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.locator("#refusal")).to_be_focused()
    expect(count).to_have_text("69 selected, 69 not shown")

    steps.open_crew_menu(page)
    page.get_by_label("Where to move them").select_option(label="Ashore")
    steps.press(page, "Move")
    expect(page.locator("#place-ashore")).to_have_text("Ashore 69")
    expect(page.locator("tbody .place")).to_have_text("Far Horizon")
    expect(count).to_have_text("0 selected")
