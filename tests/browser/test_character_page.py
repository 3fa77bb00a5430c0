"""A character's page, read as a newcomer would read it."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser import looks, steps
from tests.support import games
from tests.support.chromium import LAPTOP, PHONE

pytestmark = pytest.mark.browser


def open_yans_page(page):
    steps.open_campaign(page, "The Spinward Run")
    steps.open_their_page(page, "Yan")


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "dark"), (PHONE, "light")])
def test_the_first_screen_tells_the_story_with_no_legend(signed_in, demo_server, viewport, theme):
    page = signed_in(demo_server, viewport, color_scheme=theme)
    open_yans_page(page)
    answers = (
        "Dizziness, 30 min left",
        "DM −3 in all",
        re.compile(r"Worst jump: \w+, jump \d+"),
        re.compile(r"↘ about \d+ in 10 jumps"),
    )
    for answer in answers:
        expect(page.get_by_text(answer).first).to_be_in_viewport(ratio=1)
    expect(page.locator(".now-line b")).to_be_in_viewport(ratio=1)
    expect(page.locator(".mark.left small").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    if viewport == PHONE:
        assert looks.phone_faults(page) == []
    assert looks.axe_violations(page) == []


@pytest.mark.core
def test_dice_jumps_and_earlier_pages_open_in_place(signed_in, demo_server):
    page = signed_in(demo_server)
    open_yans_page(page)
    page.locator("summary", has_text="8 against END 6").first.click()
    arithmetic = page.get_by_text("Rolled 4+4 = 8 against END 6").first
    expect(arithmetic).to_be_visible()
    page.get_by_role("link", name="jump 13").press("Enter")
    expect(page.locator("#opened h3").first).to_contain_text("Jump 13")
    expect(page.get_by_role("link", name="Everyone on this jump")).to_be_visible()
    expect(arithmetic).to_be_hidden()
    page.get_by_role("link", name="Earlier").click()
    page.get_by_role("link", name=re.compile(r"jump 1\b")).click()
    expect(page.locator("#opened")).to_contain_text("Starting score")


def test_a_phone_scrolls_the_picture_and_never_narrows_its_slots(signed_in, demo_server):
    page = signed_in(demo_server, PHONE)
    open_yans_page(page)
    columns = page.locator("a.column")
    assert min(column.bounding_box()["width"] for column in columns.all()) > 100
    expect(columns.first).not_to_be_in_viewport()
    columns.first.click()
    expect(page.locator("#opened h3").first).to_contain_text("Jump 6")
    expect(columns.first).to_be_in_viewport()


def test_a_printed_career_has_no_type_under_ten_points(signed_in, demo_server):
    page = signed_in(demo_server)
    open_yans_page(page)
    page.get_by_role("link", name="Print career").click()
    page.wait_for_selector("main > footer")
    page.emulate_media(media="print")
    sizes = page.locator(".career *, .character-band *").evaluate_all(
        "nodes => nodes.map((node) => parseFloat(getComputedStyle(node).fontSize))"
    )
    assert round(min(sizes) * 72 / 96, 1) >= 10


@pytest.mark.parametrize("width", [360, 1920])
def test_no_label_of_a_crowded_timeline_overprints_another(signed_in, server, width):
    page = signed_in(server.load(games.long_career), {"width": width, "height": 900})
    page.goto("/c/1/")
    for address in (steps.address_of(page, "Kiera"), "/c/1/timelines/"):
        page.goto(address)
        labels = page.locator(".mark small, .score-step, .missed").all()
        boxes = [label.bounding_box() for label in labels]
        assert len(boxes) > 5
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]


def overlap(one, other):
    return all(
        min(one[start] + one[size], other[start] + other[size]) - max(one[start], other[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )
