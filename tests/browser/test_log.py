"""The log on screen and on paper, notes, and “Copy for chat”."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.conftest import LAPTOP, PHONE

pytestmark = pytest.mark.browser

OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(a, button, summary), .toolbar a")]
    .filter((node) => node.checkVisibility())
    .map((node) => [node.outerHTML, node.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5)"""
LONG_AGO = (
    "from campaigns.models import Campaign; Campaign.objects.update(played_at='2020-01-01T00:00Z')"
)
# The demo has 16 aboard, of whom 8 get lines, and its session has every sort of ruling.
FILL_UP_AND_ARRIVE = """
import random
from campaigns.actions import context, crew, jumps
from campaigns.models import Campaign

campaign = Campaign.objects.get(name="The Spinward Run")
with context.campaign_transaction(campaign, rng=random.Random(1)) as action:
    ship = next(iter(action.state.ships.values()))
    crew.generate_passengers(action, ship, 14)
    jumps.exit_jump(action, ship)
"""
SELECTED = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"


def open_demo(devices, server, viewport=LAPTOP, **options):
    """Signs in, and returns a page on the dashboard of The Spinward Run, and its address."""
    link = server.run("signin").stdout.split()[-1]
    page = devices(link, viewport, base_url=server.url, **options)
    page.get_by_role("link", name="The Spinward Run").first.click()
    page.wait_for_selector("#panel")
    return page, page.url.split("?")[0]


def test_a_session_of_two_jumps_with_30_aboard_prints_on_one_page(devices, server):
    server.run("demo")
    server.run("shell", "--command", FILL_UP_AND_ARRIVE)
    page, base = open_demo(devices, server.start())
    assert sum(map(int, page.locator(".tally b").all_inner_texts())) == 30
    page.goto(base + "log/")
    page.get_by_text("Choose what to show").click()
    page.get_by_label("Game session").first.select_option(label="The wine merchant")
    page.get_by_role("button", name="Show").click()
    for copy in ("Players’ copy", "Referee’s copy"):
        page.get_by_role("link", name=copy).click()
        page.get_by_role("link", name="Print").click()
        expect(page.locator("h1")).to_contain_text(copy)
        expect(page.locator(".chapter h2")).to_have_count(2)
        for paper in ("A4", "Letter"):
            assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == 1, (copy, paper)
        page.get_by_role("link", name="Back").click()


def test_copy_for_chat_fills_the_clipboard(devices, demo_server):
    page, _ = open_demo(devices, demo_server, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Copy for chat").click()
    expect(page.locator("#copy-check")).to_have_text("Copied ✓")
    assert page.evaluate("navigator.clipboard.readText()").startswith("**Jump 14 · Entry**")
    expect(page.locator("#dialog")).to_be_hidden()


def test_without_a_clipboard_the_text_is_shown_selected(devices, demo_server):
    page, base = open_demo(devices, demo_server)
    page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    page.goto(base + "log/")
    page.get_by_role("link", name="Copy for chat").click()
    box = page.locator("#chat-text")
    expect(box).to_be_focused()
    assert box.evaluate(SELECTED) == box.input_value()
    assert "Two jumps, Roup → Regina → Efate." in box.input_value()


def test_last_time_leaves_the_board_on_screen_and_goes_with_a_note(devices, server):
    server.run("demo")
    server.run("shell", "--command", LONG_AGO)
    page, base = open_demo(devices, server.start())
    expect(page.locator("#last-time")).to_be_in_viewport()
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(page.locator("#add-note")).to_be_in_viewport()
    page.get_by_label("Add a note to the log").fill("The hijack begins")
    page.get_by_role("checkbox", name="Players may read this").check()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#session li").first).to_contain_text("The hijack begins")
    expect(page.get_by_label("Add a note to the log")).to_have_value("")
    page.goto(base + "log/?copy=players")
    expect(page.locator(".log-note").first).to_contain_text("The hijack begins")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_log_and_its_printout_suit_a_phone(devices, demo_server, theme):
    page, base = open_demo(devices, demo_server, PHONE, color_scheme=theme)
    page.goto(base + "players/")
    link = page.locator("a[href^='/p/']").first.get_attribute("href")
    for url in (base + "log/?rolls=on", link + "log/", link + "log/print/", link + "log/chat/"):
        page.goto(url)
        assert page.evaluate(OVERFLOW) == 0, url
        assert page.evaluate(SMALL_TARGETS) == [], url
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
