import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import PHONE
from tests.browser.steps import press, type_dice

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
def dashboard(laptop):
    steps.start_campaign(laptop, "Far Horizon", "Classic Traveller", "Jump sickness")
    steps.paste_crew(laptop, "Kiera, 7\nOskar, 9")
    return laptop


def test_one_laptop_and_two_phones(dashboard, devices, server):
    link = steps.players_link(dashboard, server)
    hers, his = phones = devices(link, PHONE), devices(link, PHONE)
    count = dashboard.locator(".top [data-phones]")
    expect(count).to_have_text("2")
    hers.get_by_label("Pin Kiera").click()

    type_dice(dashboard, Kiera=12, Oskar=5)
    press(dashboard, "Execute jump")
    expect(hers.locator("#mine")).to_contain_text("Unconscious 100 h left")
    expect(his.locator(".people")).to_contain_text("Unconscious")

    dashboard.get_by_label("Hold results").check()
    type_dice(dashboard, Kiera=2, Oskar=12)
    press(dashboard, "Adjustment")
    press(dashboard, "+1h")
    his.reload()
    for phone in phones:
        expect(phone.locator(".clock")).to_contain_text("00:00")
    press(dashboard, "Reveal")
    expect(hers.locator("#mine")).to_contain_text("Well")

    his.get_by_role("link", name="Oskar").click()
    expect(his.locator(".ailment")).to_contain_text("99 h left")
    set_asleep(his, True)
    expect(count).to_have_text("1")
    press(dashboard, "+1h")
    expect(hers.locator(".clock")).to_contain_text("02:00")
    expect(his.locator(".ailment")).to_contain_text("99 h left")
    set_asleep(his, False)
    expect(his.locator(".ailment")).to_contain_text("98 h left")

    devices.tolerated += ["net::ERR", "404"]
    server.interrupt()
    expect(hers.get_by_role("alert")).to_contain_text("Out of date")
    server.start()
    press(dashboard, "+1h")
    expect(hers.locator(".clock")).to_contain_text("03:00")
    expect(hers.get_by_role("alert")).to_be_hidden()

    dashboard.get_by_role("link", name="Players").click()
    press(dashboard, "Replace the link")
    for phone in phones:
        expect(phone.get_by_role("alert")).to_contain_text("replaced or turned off")
        expect(phone.locator("main")).to_be_empty()
    hers.goto(steps.players_link(dashboard, server))
    expect(hers.locator(".clock")).to_contain_text("03:00")


def test_another_tab_follows_without_losing_typing_focus_or_scroll(dashboard):
    steps.ask(dashboard, "Generate passengers", "Generate", {"How many": 20})
    other = dashboard.context.new_page()
    other.goto(dashboard.url)
    other.get_by_label("To", exact=True).fill("Efate")
    type_dice(other, Kiera=11, Oskar=4)
    other.evaluate("window.scrollTo(0, 120)")
    place = other.get_by_label("Oskar: jump check").bounding_box()
    with steps.changing(other):
        press(dashboard, "+1h")
    expect(other.locator(".clock")).to_contain_text("01:00")
    expect(other.get_by_label("To", exact=True)).to_have_value("Efate")
    expect(other.get_by_label("Kiera: jump check")).to_have_value("11")
    expect(other.get_by_label("Oskar: jump check")).to_be_focused()
    assert other.get_by_label("Oskar: jump check").bounding_box() == pytest.approx(place, abs=1)
