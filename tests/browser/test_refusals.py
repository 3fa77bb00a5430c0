"""A refusal is in view and has the focus, and nothing that was typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser


def expect_seen(page, focus, message):
    expect(focus).to_be_focused()
    expect(focus).to_be_in_viewport(ratio=1)
    shown = page.get_by_text(message).first
    expect(shown).to_be_in_viewport(ratio=1)
    shown.click(trial=True)  # Fails if a sticky bar covers it.


def test_refusals_are_seen_on_a_small_screen(dashboard, devices):
    devices.tolerated += ["422"]
    page = dashboard
    page.set_viewport_size(PHONE)
    steps.time_box(page).fill("soon")
    steps.time_box(page).press("Enter")
    expect_seen(page, page.locator("#refusal"), "Write a length of time")
    expect(steps.time_box(page)).to_have_value("soon")

    page.get_by_label("Add a note to the log").focus()
    page.keyboard.insert_text("x" * 512)
    page.keyboard.press("Enter")
    note = page.locator("dialog [name=text]")
    expect_seen(page, note, "at most 500 characters")
    expect(note).to_have_value("x" * 512)
    page.keyboard.press("Escape")

    steps.go_to(page, "Rules")
    steps.fill(page, {"Start date": "400-1105"})
    page.get_by_role("button", name="Save the rules").click()
    expect_seen(page, page.get_by_label("Start date"), "Days run from 1 to 365.")

    page.goto("/")
    bad_file = {"name": "bad.json", "mimeType": "application/json", "buffer": b"{}"}
    page.get_by_label("Campaign file").set_input_files(bad_file)
    page.get_by_role("button", name="Restore").click()
    expect_seen(page, page.locator("#refusal"), "Nothing was restored.")
    assert page.reload().status == 200


def test_undoing_the_jump_in_view_leads_to_the_dashboard(dashboard):
    steps.press(dashboard, "Execute jump")
    steps.open_voyage(dashboard, 0)
    dashboard.get_by_role("button", name="Undo").click()
    expect(dashboard.get_by_role("button", name="Execute jump")).to_be_visible()
    expect(dashboard.get_by_role("alert")).to_be_hidden()


def test_times_typed_ahead_of_slow_answers_pass_one_by_one(dashboard):
    held = []
    dashboard.route("**/clock/**", lambda route: held.append(route), times=1)
    steps.time_box(dashboard).press_sequentially("2\n3\n3\n9")
    held[0].continue_()
    expect(dashboard.locator(".clock")).to_contain_text("001-1105 08:00")
    expect(steps.time_box(dashboard)).to_have_value("9")


def test_a_refused_total_is_seen_on_a_players_phone(dashboard, devices, server):
    phone = devices(steps.players_link(dashboard, server), PHONE)
    steps.play_as(phone, "Kiera")
    steps.press_option(dashboard, "Phones")
    steps.press(dashboard, "Ask the players to roll")
    card = steps.roll_card(phone, "Kiera")
    card.get_by_text("I rolled real dice").click()
    for box in card.locator("[inputmode=numeric]").all():
        box.fill("seven")
    card.get_by_role("button", name="Send these totals").click()
    expect_seen(phone, phone.locator("#refusal"), "Type a whole number.")
