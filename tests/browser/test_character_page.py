"""A character's page, read as a newcomer would read it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE

pytestmark = pytest.mark.browser

SMALL_TARGETS = """() => [...document.querySelectorAll(".career :is(a, summary)")]
    .filter((node) => node.checkVisibility())
    .filter((node) => {
        const box = node.getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.5;
    })
    .map((node) => node.outerHTML.slice(0, 90))"""


def yans_page(devices, server, viewport, **options):
    link = server.run("signin").stdout.split()[-1]
    page = devices(link, viewport, base_url=server.url, **options)
    page.get_by_role("link", name="The Spinward Run").click()
    page.get_by_role("link", name="Yan", exact=True).first.click()
    page.wait_for_selector("#timeline")
    return page


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "dark"), (PHONE, "light")])
def test_the_first_screen_tells_the_story_with_no_legend(devices, demo_server, viewport, theme):
    page = yans_page(devices, demo_server, viewport, color_scheme=theme)
    answers = (
        "Dizziness, 30 min left",
        "DM −3 in all",
        re.compile(r"Worst jump: \w+, jump \d+"),
        re.compile(r"falling about \d+ points in 10 jumps"),
    )
    for answer in answers:
        expect(page.get_by_text(answer).first).to_be_in_viewport(ratio=1)
    newest = page.get_by_role("columnheader", name="Efate")
    assert newest.bounding_box()["x"] + newest.bounding_box()["width"] <= viewport["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    if viewport == PHONE:
        assert page.evaluate(SMALL_TARGETS) == []
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_dice_jumps_and_earlier_pages_open_in_place(devices, demo_server):
    page = yans_page(devices, demo_server, LAPTOP)
    page.locator("summary", has_text="8 against END 6").first.click()
    arithmetic = page.get_by_text("Rolled 4+4 = 8 against END 6").first
    expect(arithmetic).to_be_visible()
    page.get_by_role("link", name="Jump 14, Regina").click()
    expect(page.get_by_role("link", name="The whole voyage")).to_be_visible()
    expect(arithmetic).to_be_visible()
    page.get_by_role("link", name="Earlier").first.click()
    expect(page.locator("#timeline")).to_contain_text("Starting score")
