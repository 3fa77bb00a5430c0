"""The log on screen and on paper, notes, and “Copy for chat”."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import crew, jumps
from campaigns.models import Campaign
from tests.browser import steps
from tests.support import games
from tests.support.servers import sql
from tests.support.tables import Table

pytestmark = pytest.mark.browser

DEMO = "The Spinward Run"
SMALLEST_POINTS = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter((node) => node.checkVisibility() && node.textContent.trim())
    .map((node) => Math.round(parseFloat(getComputedStyle(node).fontSize) * 7.5) / 10))"""
SELECTED = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"


def fill_the_demo_and_arrive():
    """The demo has 16 aboard, of whom 8 get lines, and its session has every sort of ruling."""
    games.demo()
    table = Table(Campaign.objects.get(name=DEMO), 1)
    table.do(crew.generate_passengers, table.ship(), 14)
    table.do(jumps.exit_jump, table.ship())


def test_a_session_of_two_jumps_with_30_aboard_prints_in_10_pt_on_two_pages(signed_in, server):
    page = signed_in(server.load(fill_the_demo_and_arrive))
    base = steps.open_campaign(page, DEMO)
    assert sum(map(int, page.locator(".tally b").all_inner_texts())) == 30
    page.goto(base + "log/")
    steps.filter_log(page, {"Game session": "The wine merchant"})
    for copy in ("Players’ copy", "Referee’s copy"):
        steps.open_printout(page, copy)
        expect(page.locator(".chapter h2")).to_have_count(2)
        for paper in ("A4", "Letter"):
            assert len(steps.printed(page, paper)) <= 2, (copy, paper)
        page.emulate_media(media="print")
        assert page.evaluate(SMALLEST_POINTS) >= 10
        page.emulate_media(media="null")
        page.get_by_role("link", name="Back").click()


def test_every_page_of_the_referees_printout_says_whose_it_is(signed_in, demo_server):
    page = signed_in(demo_server)
    base = steps.open_campaign(page, DEMO)
    for copy, is_marked in (("Referee’s copy", True), ("Players’ copy", False)):
        page.goto(base + "log/?rolls=on")
        steps.open_printout(page, copy)
        paper = steps.printed(page)
        assert len(paper) > 2
        assert ["Referee’s copy" in text for text in paper] == [is_marked] * len(paper)


def test_copy_for_chat_fills_the_clipboard(signed_in, demo_server):
    page = signed_in(demo_server, permissions=["clipboard-read", "clipboard-write"])
    steps.open_campaign(page, DEMO)
    page.get_by_role("link", name="Copy for chat").click()
    expect(page.locator("#copy-check")).to_have_text("Copied ✓")
    assert page.evaluate("navigator.clipboard.readText()").startswith("**Jump 14**")
    expect(page.locator("#dialog")).to_be_hidden()


def test_without_a_clipboard_the_text_is_shown_selected(signed_in, demo_server):
    page = signed_in(demo_server)
    base = steps.open_campaign(page, DEMO)
    page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    page.goto(base + "log/")
    page.get_by_role("link", name="Copy for chat").click()
    box = page.locator("#chat-text")
    expect(box).to_be_focused()
    assert box.evaluate(SELECTED) == box.input_value()
    assert "14 jumps, to Efate." in box.input_value()


def test_last_time_leaves_the_board_on_screen_and_takes_a_note(signed_in, demo_server):
    sql(demo_server.file, "UPDATE campaigns_campaign SET played_at = '2020-01-01 00:00:00'")
    page = signed_in(demo_server)
    base = steps.open_campaign(page, DEMO)
    expect(page.locator("#last-time")).to_be_in_viewport()
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(page.locator("#add-note")).to_be_in_viewport()
    page.get_by_label("Add a note to the log").fill("The hijack begins")
    page.get_by_role("checkbox", name="Players may read this").check()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#read-aloud")).to_contain_text("The hijack begins")
    expect(page.get_by_label("Add a note to the log")).to_have_value("")
    page.goto(base + "log/?copy=players")
    expect(page.locator(".log-note").first).to_contain_text("The hijack begins")
