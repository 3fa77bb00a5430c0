import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import die_box, expect_words, open_row, press, row, type_dice
from tests.support import lines
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser


@pytest.mark.core
def test_a_whole_jump_reads_the_same_on_laptop_timeline_phone_and_paper(dashboard, devices, server):
    page = dashboard
    type_dice(page, Kiera=(11, 1, 12, 5), Oskar=5)
    press(page, "Execute jump")
    expect_words(row(page, "Kiera"), "Minor seizure", "10 h left")
    press(page, "+1h")
    type_dice(page, Kiera=(9, 1, 7, 6), Oskar=5)
    press(page, "Mid-jump check")
    expect(open_row(page, "Kiera")).to_contain_text("already ill: level 3 → 4")
    type_dice(page, Kiera=4, Oskar=12)
    press(page, "Exit jump")
    before = page.inner_text("main")
    press(page, "Undo exit")
    expect_words(row(page, "Kiera"), "Vomiting")
    expect(die_box(page, "Oskar")).to_have_value("12")
    press(page, "Redo exit")
    assert page.inner_text("main") == before

    phone = devices(steps.players_link(page, server), PHONE)
    expect(steps.phone_row(phone, "Oskar")).to_contain_text("Unconscious, 100 h left")
    steps.open_their_page(page, "Kiera")
    expect_words(page.locator("#timeline"), "3 Minor seizure", "10 h", "4 Vomiting for 50 h")
    steps.go_to(page, "Log")
    steps.open_printout(page, "Referee’s copy")
    [paper] = steps.printed(page)
    for words in ("3 Minor seizure 10 h", "4 Vomiting 50 h", "was level 3", "6 Unconscious 100 h"):
        assert words in paper


@pytest.mark.parametrize("pause", [0, 150])
def test_a_double_click_rolls_once(dashboard, pause):
    dashboard.get_by_role("button", name="Execute jump").hover()
    for count in (1, 2):
        dashboard.mouse.down(click_count=count)
        dashboard.mouse.up(click_count=count)
        dashboard.wait_for_timeout(pause)
    expect(dashboard.locator("#undo")).to_contain_text("Undo entry")
    press(dashboard, "Undo")
    expect(dashboard.locator("#undo")).to_contain_text("change of crew")


def test_back_shows_the_present(dashboard):
    press(dashboard, "Execute jump")
    steps.go_to(dashboard, "Log")
    dashboard.go_back()
    expect(dashboard.get_by_role("button", name="Exit jump")).to_be_visible()


def test_the_keyboard_runs_the_dice_the_clock_and_undo(dashboard):
    page = dashboard
    keys = page.keyboard
    steps.show_options(page).get_by_role("link", name="Real dice").press("Enter")
    expect(die_box(page, "Kiera")).to_be_focused()
    keys.type("11")
    expect(die_box(page, "Kiera", "Severity")).to_be_visible()
    for name, die, total in (
        ("Oskar", "Jump sickness check", "5"),
        ("Kiera", "Void check", "1"),
        ("Oskar", "Void check", "1"),
        ("Kiera", "Severity", "1"),
        ("Kiera", "Length", "12"),
        ("Kiera", "Unit of length", "5"),
    ):
        keys.press("Tab")
        expect(die_box(page, name, die)).to_be_focused()
        keys.type(total)
    keys.press("Shift+Tab")
    expect(die_box(page, "Kiera", "Length")).to_be_focused()
    keys.press("Tab")
    keys.press("Tab")
    with steps.changing(page):
        keys.press("Enter")
    expect(page.locator("#announce")).to_contain_text(re.compile(lines.symptom(3, "Kiera")))
    for key, clock in (
        ("1", "001-1105 00:00:06"),
        ("2", "001-1105 00:01:06"),
        ("3", "001-1105 00:11:06"),
        ("4", "001-1105 01:11:06"),
        ("n", "001-1105 10:00"),
        ("5", "002-1105 10:00"),
        ("x", "008-1105 00:00"),
        ("z", "002-1105 10:00"),
        ("y", "008-1105 00:00"),
    ):
        with steps.changing(page):
            keys.press(key)
        expect(page.locator(".clock strong")).to_have_text(clock)


def test_a_slip_keeps_what_was_typed_and_success_clears_it(dashboard):
    dashboard.get_by_label("To", exact=True).fill("Efate")
    type_dice(dashboard, Kiera=13, Oskar=12)
    dashboard.get_by_role("button", name="Execute jump").click()
    expect(dashboard.locator(".banner.problem")).to_contain_text("Nothing was rolled")
    expect(row(dashboard, "Kiera")).to_contain_text("2 to 12")
    expect(die_box(dashboard, "Kiera")).to_be_focused()
    type_dice(dashboard, Kiera=3)
    press(dashboard, "Execute and arrive")
    expect(open_row(dashboard, "Oskar")).to_contain_text("Entry 12 against")
    expect(dashboard.locator(".ship")).to_contain_text("At Efate")
    expect(dashboard.get_by_label("To", exact=True)).to_have_value("")
    type_dice(dashboard)
    expect(die_box(dashboard, "Oskar")).to_have_value("")


def test_everything_works_without_javascript(devices, server):
    page = devices(server.start().signin_link, java_script_enabled=False)
    steps.start_campaign(page, "Far Horizon", steps.MONGOOSE)
    page.get_by_label("Paste the crew").fill("Kiera, 7")
    for name in ("Preview", "Add them"):
        page.get_by_role("button", name=name).click()
    type_dice(page, Kiera=11)
    page.get_by_role("button", name="Check the typed dice").click()
    type_dice(page, Kiera=(11, 4, 12, 6))
    die_box(page, "Kiera").press("Enter")
    page.wait_for_load_state()
    expect(die_box(page, "Kiera", "Length")).to_have_value("12")
    for name in ("Execute jump", "+1d"):
        page.get_by_role("button", name=name).click()
    page.get_by_role("link", name="Treat Kiera").click()
    page.get_by_role("button", name="End it").click()
    page.get_by_role("button", name="Undo treatment").click()
    expect_words(row(page, "Kiera"), "Unconscious", "76 h left")


def test_unmasking_asks_first(dashboard, devices, server):
    steps.add_character(dashboard, {"Name": "Drax", "END": 8, "Public name": "Mr Pell"})
    steps.show_passengers(dashboard)
    phone = devices(steps.players_link(dashboard, server), PHONE)
    steps.choose(dashboard, "Drax", "Unmask")
    dialog = dashboard.locator("dialog[open]")
    expect(dialog).to_contain_text("Undo does not take this back")
    dialog.get_by_role("link", name="Cancel").click()
    steps.show_passengers_on_phone(phone)
    phone.reload()
    expect(steps.phone_row(phone, "Mr Pell")).to_be_visible()
    assert "Drax" not in phone.content()
    steps.act(dashboard, "Drax", "Unmask", "Unmask")
    expect(phone.locator("main")).to_contain_text("Drax")


def test_a_lost_server_or_signin_is_said_and_typing_is_kept(dashboard, devices, server):
    devices.tolerated += ["net::ERR", "401", "htmx:"]
    steps.add_people(dashboard, "Add one character")
    dialog = dashboard.locator("dialog[open]")
    steps.fill(dialog, {"Name": "Yan", "END": 6})
    server.kill()
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(dialog.get_by_role("alert")).to_contain_text("not answering")
    dashboard.context.clear_cookies(name=re.compile("^jumpsick_session"))
    server.start()
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(dialog.get_by_role("alert")).to_contain_text("sign-in has expired")
    dashboard.context.new_page().goto(server.signin_link)
    steps.answer(dashboard, "Add")
    steps.choose(dashboard, "Yan", "Edit")
    expect(dialog.get_by_label("END")).to_have_value("6")


def test_enter_in_the_clocks_box_passes_the_typed_time_and_not_the_whole_jump(dashboard):
    press(dashboard, "Execute jump")
    steps.pass_time(dashboard, "6 h")
    expect(dashboard.locator(".ship")).to_contain_text("hour 6 of 168")
    dashboard.locator("#ship-menu summary").click()
    press(dashboard, "Move the clock to the next exit")
    expect(dashboard.locator("#panel")).to_contain_text("The clock has stopped at the exit.")
