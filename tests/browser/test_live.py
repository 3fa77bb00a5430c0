import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import delay_answers, die_box, press, type_dice
from tests.support.chromium import PHONE
from tests.support.servers import ROOT

pytestmark = pytest.mark.browser


def set_asleep(phone, asleep):
    phone.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        asleep,
    )


@pytest.fixture
def dashboard(open_dashboard):
    return open_dashboard(("Kiera", 7, ""), ("Oskar", 9, ""), game="classic", void_sickness=False)


@pytest.mark.core
def test_one_laptop_and_two_phones(dashboard, devices, server):
    link = steps.players_link(dashboard, server)
    hers, his = phones = devices(link, PHONE), devices(link, PHONE)
    count = dashboard.locator(".top [data-phones]")
    expect(count).to_have_text("2")
    card = steps.play_as(hers, "Kiera")

    type_dice(dashboard, Kiera=12, Oskar=5)
    press(dashboard, "Execute jump")
    steps.expect_words(card, "Unconscious", "100 h left")
    expect(steps.phone_row(his, "Kiera")).to_contain_text("Unconscious")

    steps.press_option(dashboard, "Keep results from players until I reveal them")
    type_dice(dashboard, Kiera=2, Oskar=12)
    press(dashboard, "Mid-jump check")
    press(dashboard, "+1h")
    his.reload()
    for phone in phones:
        expect(phone.locator(".clock")).to_contain_text("00:00")
    press(dashboard, "Reveal")
    expect(card).to_contain_text("No symptoms")

    steps.phone_row(his, "Oskar").click()
    expect(his.locator(".present")).to_contain_text("99 h left")
    set_asleep(his, True)
    expect(count).to_have_text("1")
    press(dashboard, "+1h")
    expect(hers.locator(".clock")).to_contain_text("02:00")
    expect(his.locator(".present")).to_contain_text("99 h left")
    set_asleep(his, False)
    expect(his.locator(".present")).to_contain_text("98 h left")

    devices.tolerated += ["net::ERR", "404"]
    server.interrupt()
    expect(hers.get_by_role("alert")).to_contain_text("Out of date")
    server.start()
    press(dashboard, "+1h")
    expect(hers.locator(".clock")).to_contain_text("03:00")
    expect(hers.get_by_role("alert")).to_be_hidden()

    steps.replace_players_link(dashboard)
    for phone in phones:
        expect(phone.get_by_role("alert")).to_contain_text("replaced or turned off")
        expect(phone.locator("#page")).to_be_empty()
    hers.goto(steps.players_link(dashboard, server))
    expect(hers.locator(".clock")).to_contain_text("03:00")


def test_another_tab_follows_without_losing_typing_focus_or_scroll(dashboard):
    steps.generate_passengers(dashboard, 20)
    other = steps.second_tab(dashboard)
    steps.show_passengers(other)
    other.get_by_label("To", exact=True).fill("Efate")
    type_dice(other, Kiera=11, Oskar=4)
    expect(steps.row(other, "Oskar")).to_contain_text("passed")
    other.mouse.move(600, 500)
    other.mouse.wheel(0, 60)
    other.wait_for_function(
        "() => [...document.querySelectorAll('*')].some((n) => n.scrollTop == 60)"
    )
    place = die_box(other, "Oskar").bounding_box()
    with steps.changing(other):
        press(dashboard, "+1h")
    expect(other.locator(".clock")).to_contain_text("01:00")
    expect(other.get_by_label("To", exact=True)).to_have_value("Efate")
    expect(die_box(other, "Kiera")).to_have_value("11")
    expect(die_box(other, "Oskar")).to_be_focused()
    assert die_box(other, "Oskar").bounding_box() == pytest.approx(place, abs=1)


def test_quick_presses_of_undo_on_another_page_all_count(dashboard):
    for _ in range(7):
        press(dashboard, "+1h")
    log = steps.second_tab(dashboard)
    steps.go_to(log, "Log")
    held = []
    log.route(re.compile("/undo/|/log/"), lambda route: held.append(route))

    def press_before_the_answer(to):
        while not held:
            log.wait_for_timeout(10)
        assert held[0].request.method == to
        log.keyboard.press("z")
        held.pop().continue_()

    log.keyboard.press("z")
    # One press comes while an undo is on its way, and the next while the page is fetched again.
    for method in ("POST", "GET", "POST", "GET", "POST"):
        press_before_the_answer(to=method)
    log.unroute_all()
    expect(dashboard.locator(".clock")).to_contain_text("01:00")
    expect(log.get_by_role("alert")).to_be_hidden()


def test_a_row_that_is_opening_when_the_clock_is_pressed_still_opens(dashboard):
    press(dashboard, "Execute jump")
    delay_answers(dashboard, 300)
    dashboard.get_by_role("link", name="Details and actions for Kiera").click()
    press(dashboard, "+1h")
    expect(dashboard.locator(".row-details")).to_be_visible()
    expect(dashboard.locator(".clock")).to_contain_text("01:00")


def test_presses_of_the_clock_queue_behind_slow_answers_and_a_roll_acts_once(dashboard):
    delay_answers(dashboard, 400)
    for name in ["+1h"] * 6 + ["+10m", "+1m"]:
        dashboard.get_by_role("button", name=name).click()
    expect(dashboard.locator(".clock")).to_contain_text("06:11")
    with steps.changing(dashboard):
        for _ in range(3):
            dashboard.get_by_role("button", name="Execute and arrive").dispatch_event("click")
    dashboard.wait_for_timeout(1000)
    expect(dashboard.locator(".clock")).to_contain_text("008-1105 06:11")


def test_a_slow_answer_is_said_to_be_on_its_way(dashboard):
    held = []
    dashboard.route("**/clock/**", lambda route: held.append(route))
    dashboard.get_by_role("button", name="+1h").click()
    expect(dashboard.get_by_role("alert")).to_contain_text("Still working")
    held[0].continue_()
    expect(dashboard.locator(".clock")).to_contain_text("01:00")
    expect(dashboard.get_by_role("alert")).to_be_hidden()


def test_a_session_chosen_after_the_list_has_grown_is_the_one_printed(dashboard):
    press(dashboard, "Execute and arrive")
    steps.go_to(dashboard, "Log")
    dashboard.get_by_text("Game sessions").click()
    dashboard.get_by_role("link", name="Start a game session").click()
    dashboard.get_by_role("button", name="Start", exact=True).click()
    expect(dashboard.locator("#session")).to_contain_text("“Session 2” has started.")
    steps.go_to(dashboard, "Log")
    steps.filter_log(dashboard, {"Game session": "Session 1"})
    steps.open_printout(dashboard, "Referee’s copy")
    expect(dashboard.locator(".paper header")).to_contain_text("Session 1")
    expect(dashboard.locator(".chapter h2")).to_have_text(["Jump 1"])


LAST_SCRIPTS_HAVE_COME = """async () => {
    const loaded = () => performance.getEntriesByType("resource").map((each) => each.name).join();
    while (!["animation.js", "roll_alert.js"].every((name) => loaded().includes(name))) {
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
}"""


def test_open_pages_load_themselves_again_after_an_upgrade(dashboard, devices, server, tmp_path):
    phone = devices(steps.players_link(dashboard, server), PHONE)
    devices.tolerated += ["ERR_CONNECTION", "ERR_INCOMPLETE_CHUNKED", "ERR_CONTENT_LENGTH"]
    phone.evaluate(LAST_SCRIPTS_HAVE_COME)
    upgraded = tmp_path / "upgraded"
    for folder in ("campaigns", "rules", "templates", "static"):
        shutil.copytree(ROOT / folder, upgraded / folder)
    with (upgraded / "static/css/base.css").open("a") as styles:
        styles.write("body { word-spacing: 3px; }")
    server.kill()
    server.program = [sys.executable, shutil.copy(ROOT / "manage.py", upgraded)]
    server.start()
    for page in (phone, dashboard):
        expect(page.locator("body")).to_have_css("word-spacing", "3px")
        page.wait_for_load_state()  # Closing a page in mid-load can hang Playwright.


@pytest.mark.parametrize(
    ("key", "code", "undo"),
    [("'", "Digit4", "Undo +1 h"), ("я", "KeyZ", None), (";", "KeyZ", "Undo entry")],
)
def test_hotkeys_work_on_azerty_and_cyrillic_keyboards(dashboard, key, code, undo):
    steps.press(dashboard, "Execute jump")
    dashboard.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    expect(dashboard.get_by_role("button", name=undo or "Redo entry")).to_be_enabled()


def test_a_box_that_is_drawn_differently_keeps_what_is_typed(dashboard):
    box = dashboard.locator("[name=duration]")
    box.fill("45 min")
    box.evaluate("""(box) => {
        const next = box.cloneNode();
        next.placeholder = "Changed";
        Idiomorph.morph(box, next.outerHTML);
    }""")
    assert (box.get_attribute("placeholder"), box.input_value()) == ("Changed", "45 min")
