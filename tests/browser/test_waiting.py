"""A tap or a click whose answer is held up."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser


def hold_up(page, url):
    """Returns a function that lets the requests go."""
    # Playwright sends on what is still unanswered when its route is removed.
    page.route(url, lambda route: None)
    return lambda: page.unroute(url)


def test_a_tap_shows_that_it_was_taken_and_then_that_it_is_waiting(dashboard, devices, server):
    phone = devices(steps.players_link(dashboard, server), PHONE)
    steps.play_as(phone, "Kiera")
    steps.press_option(dashboard, "Phones")
    steps.press(dashboard, "Ask the players to roll")
    button = steps.roll_card(phone, "Kiera").get_by_role("button", name="Roll", exact=True)
    expect(button).to_have_css("opacity", "1")
    release = hold_up(phone, "**/roll/*")
    button.click()
    expect(button).to_have_css("opacity", "0.45")
    expect(phone.locator("#rolls .problem")).to_contain_text("Still waiting")
    release()
    expect(steps.roll_card(phone, "Kiera")).to_contain_text("against")
    expect(phone.locator("#rolls .problem, [data-sending]")).to_have_count(0)


def test_a_count_that_is_slow_to_open_on_a_phone_says_so(dashboard, devices, server):
    steps.generate_passengers(dashboard, 20)
    phone = devices(steps.players_link(dashboard, server), PHONE)
    release = hold_up(phone, "**/p/*/?*=*")
    count = phone.get_by_role("link", name="20 passengers")
    count.click()
    expect(count).to_have_css("opacity", "0.45")
    expect(phone.locator("#alarm")).to_contain_text("Still waiting")
    release()
    expect(count).to_have_attribute("aria-expanded", "true")
    expect(count).to_have_css("opacity", "1")
    expect(phone.locator("#alarm")).to_be_hidden()


def test_a_dialog_that_is_slow_to_open_says_so(dashboard):
    steps.go_to(dashboard, "Players")
    release = hold_up(dashboard, "**/replace/")
    link = dashboard.get_by_role("link", name="Replace the link")
    link.click()
    expect(link).to_have_css("opacity", "0.45")
    expect(dashboard.locator("#alarm")).to_have_text("No answer from Jumpsick yet…")
    release()
    expect(dashboard.locator("dialog[open]")).to_be_visible()
    expect(dashboard.locator("#alarm")).to_be_hidden()
    expect(dashboard.locator("[data-sending]")).to_have_count(0)
