"""A character's page, read as a newcomer would read it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import looks, steps
from tests.browser.conftest import LAPTOP, PHONE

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
        re.compile(r"Falling about \d+ points in 10 jumps"),
    )
    for answer in answers:
        expect(page.get_by_text(answer).first).to_be_in_viewport(ratio=1)
    newest = page.locator(".jump.opened", has_text="Efate")
    assert newest.bounding_box()["x"] + newest.bounding_box()["width"] <= viewport["width"]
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
    page.get_by_role("link", name="jump 13").click()
    expect(page.locator("#opened h3").first).to_contain_text("Jump 13")
    expect(page.get_by_role("link", name="The whole voyage")).to_be_visible()
    expect(arithmetic).to_be_hidden()
    page.get_by_role("link", name="Earlier").click()
    page.get_by_role("link", name=re.compile(r"jump 1\b")).click()
    expect(page.locator("#opened")).to_contain_text("Starting score")


@pytest.mark.parametrize(("viewport", "is_grid"), [(LAPTOP, True), (PHONE, False)])
def test_a_phone_lists_the_jumps_that_a_laptop_puts_side_by_side(
    signed_in, demo_server, viewport, is_grid
):
    page = signed_in(demo_server, viewport)
    open_yans_page(page)
    boxes = [jump.bounding_box() for jump in page.locator(".jump").all()]
    assert len(boxes) == 10
    assert len({box["x"] for box in boxes}) == (10 if is_grid else 1)
    assert len({box["y"] for box in boxes}) == (1 if is_grid else 10)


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
