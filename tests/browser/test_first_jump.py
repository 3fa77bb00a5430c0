import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import PHONE
from tests.browser.steps import press, result, row, type_dice

pytestmark = pytest.mark.browser
MONGOOSE = "Mongoose Traveller or Cepheus Engine"


@pytest.fixture
def dashboard(laptop):
    steps.start_campaign(laptop, "Far Horizon", MONGOOSE)
    steps.paste_crew(laptop, "Kiera 787A76\nOskar, 9")
    return laptop


def test_a_whole_jump_reads_the_same_on_laptop_timeline_phone_and_paper(dashboard, devices, server):
    page = dashboard
    type_dice(page, Kiera=(11, 1, 12, 5), Oskar=5)
    press(page, "Execute jump")
    expect(result(page, "Kiera")).to_contain_text("Minor seizure for 10 h")
    press(page, "+1h")
    type_dice(page, Kiera=(9, 1, 7, 6), Oskar=5)
    press(page, "Adjustment")
    expect(result(page, "Kiera")).to_contain_text("Was 3, now 4")
    type_dice(page, Kiera=4, Oskar=12)
    press(page, "Exit jump")
    before = page.inner_text("#results")
    press(page, "Undo exit checks")
    expect(row(page, "Kiera")).to_contain_text("Vomiting, 50 h left")
    press(page, "Redo exit checks")
    assert page.inner_text("#results") == before

    phone = devices(steps.players_link(page, server), PHONE)
    expect(phone.locator(".people li", has_text="Oskar")).to_contain_text("Unconscious 100 h left")
    row(page, "Kiera").get_by_role("link", name="Kiera", exact=True).click()
    page.get_by_text("The same, as a list").click()
    expect(page.locator("#spells tr", has_text="4 Vomiting")).to_contain_text("50 h")
    page.get_by_role("link", name="Log and print").click()
    page.get_by_role("button", name="Print referee’s copy").click()
    page.wait_for_selector(".paper")
    [paper] = steps.printed(page)
    for words in (
        "3 Minor seizure for 10 h",
        "4 Vomiting (was 3) for 50 h",
        "6 Unconscious for 100 h",
    ):
        assert words in paper


@pytest.mark.parametrize("pause", [0, 150])
def test_a_double_click_rolls_once(dashboard, pause):
    dashboard.get_by_role("button", name="Execute jump").hover()
    for count in (1, 2):
        dashboard.mouse.down(click_count=count)
        dashboard.mouse.up(click_count=count)
        dashboard.wait_for_timeout(pause)
    expect(dashboard.locator("#undo")).to_contain_text("entry checks")
    press(dashboard, "Undo")
    expect(dashboard.locator("#undo")).to_contain_text("change of crew")


def test_back_shows_the_present(dashboard):
    press(dashboard, "Execute jump")
    dashboard.get_by_role("link", name="Log and print").click()
    dashboard.go_back()
    expect(dashboard.get_by_role("button", name="Exit jump")).to_be_visible()


def test_the_keyboard_runs_the_dice_the_clock_and_undo(dashboard):
    page, keys = dashboard, dashboard.keyboard
    page.get_by_text("Physical dice, modifiers").press("Enter")
    expect(page.get_by_label("Kiera: jump check")).to_be_focused()
    for key in ("5", "Tab", "1", "2"):
        keys.press(key)
    with steps.changing(page):
        keys.press("Enter")
    expect(page.locator("#announce")).to_contain_text("Oskar Unconscious for 100 h")
    for key, clock in (
        ("4", "001-1105 01:00"),
        ("x", "008-1105 00:00"),
        ("z", "01:00"),
        ("y", "008"),
    ):
        with steps.changing(page):
            keys.press(key)
        expect(page.locator(".clock")).to_contain_text(clock)


def test_a_slip_keeps_what_was_typed_and_success_clears_it(dashboard):
    dashboard.get_by_label("To", exact=True).fill("Efate")
    type_dice(dashboard, Kiera=13, Oskar=12)
    dashboard.get_by_role("button", name="Execute jump").click()
    expect(
        dashboard.locator("td", has=dashboard.get_by_label("Kiera: jump check"))
    ).to_contain_text("2 to 12")
    type_dice(dashboard, Kiera=3)
    press(dashboard, "Execute and arrive")
    expect(result(dashboard, "Oskar")).to_contain_text("typed 12")
    expect(dashboard.locator(".ship")).to_contain_text("at Efate")
    expect(dashboard.get_by_label("To", exact=True)).to_have_value("")
    type_dice(dashboard)
    expect(dashboard.get_by_label("Oskar: jump check")).to_have_value("")


def test_everything_works_without_javascript(devices, server):
    page = devices(server.start().signin_link, java_script_enabled=False)
    steps.start_campaign(page, "Far Horizon", MONGOOSE)
    page.get_by_label("Paste the crew").fill("Kiera, 7")
    for name in ("Preview", "Add them"):
        page.get_by_role("button", name=name).click()
    page.get_by_text("Physical dice, modifiers").click()
    page.get_by_role("link", name="Show the boxes").click()
    page.get_by_label("Kiera: jump check").fill("12")
    for name in ("Execute jump", "+1d"):
        page.get_by_role("button", name=name).click()
    page.get_by_role("link", name="Act on Kiera").click()
    page.get_by_role("link", name="Treat: 6 Unconscious").click()
    page.get_by_role("button", name="End it now").click()
    page.get_by_role("button", name="Undo treatment").click()
    assert "Unconscious, 76 h left" in row(page, "Kiera").inner_text()


def test_a_lost_server_or_signin_is_said_and_typing_is_kept(dashboard, devices, server):
    devices.tolerated += ["net::ERR", "401", "htmx:"]
    dashboard.get_by_role("link", name="Add a character").click()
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
    expect(row(dashboard, "Yan")).to_contain_text("END 6")
