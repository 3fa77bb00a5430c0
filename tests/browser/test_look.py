import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import LAPTOP, PHONE

pytestmark = pytest.mark.browser

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, input")]
    .filter((node) => node.checkVisibility() && !node.closest(".prose"))
    .filter((node) => {
        const target = node.matches("[type=checkbox], [type=radio]") ? node.labels[0] : node;
        const box = target.getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.5;
    })
    .map((node) => node.outerHTML.slice(0, 90))"""

BAD_LABELS = """() => [...document.querySelectorAll(".plot")].flatMap((plot) => {
    const edge = plot.getBoundingClientRect();
    const boxes = [...plot.querySelectorAll("text:not(.margin)")]
        .map((text) => [text.textContent, text.getBoundingClientRect()])
        .filter(([, box]) => box.width);
    const touch = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes
        .filter(([, a], n) => a.left < edge.left - 1 || a.right > edge.right + 1
            || boxes.slice(0, n).some(([, b]) => touch(a, b)))
        .map(([words]) => words);
})"""


def signed_in(devices, server, viewport=LAPTOP, **options):
    link = server.run("signin").stdout.split()[-1]
    return devices(link, viewport, base_url=server.url, **options)


def tour(page):
    """Visit every kind of page, and each dialog."""
    yield
    steps.open_campaign(page, "The Spinward Run")
    base = page.url.partition("?")[0]
    person = steps.address_of(page, "Oskar")
    voyage = page.get_by_role("link", name="Whole voyage").get_attribute("href")
    yield
    steps.show_passengers(page)
    steps.show_more(page)
    steps.open_row(page, "Oskar")
    yield
    steps.type_dice(page, Oskar=(11, 9))
    page.wait_for_selector("#board .error")
    yield
    page.goto(base)
    steps.open_row(page, "Oskar").get_by_role("link", name="result").first.click()
    page.wait_for_selector("dialog[open] h1")
    yield
    for way in ("Add one character", "Paste a list"):
        page.keyboard.press("Escape")
        steps.add_people(page, way)
        page.wait_for_selector("dialog[open] h1")
        yield
    page.get_by_label("Paste the crew").fill("Kiera, 7\nMo, 5\nwho")
    page.get_by_role("button", name="Preview").click()
    page.wait_for_selector("dialog .grid")
    yield
    forms = [
        f"{person}treat/jump/",
        f"{person}score/",
        f"{base}crew/",
        f"{base}rules/",
        f"{base}jump/close/",
        "/help/",
        "/help/rules/",
        "/help/formats/",
        "/help/rosters/",
    ]
    for url in (*forms, f"{person}print/", f"{base}log/print/?charts=1", f"{base}players/"):
        page.goto(url)
        yield
    link = page.get_by_role("link", name="View as player").get_attribute("href")
    for url in (person, voyage + "?at=10", f"{base}log/"):
        for each in (url, re.sub(r".*/c/\d+/", link, url)):
            page.goto(each)
            yield
    page.goto(link)
    page.get_by_label("Pin Oskar").click()
    yield
    page.context.clear_cookies()
    for url in ("/signin/", "/p/nothing/"):
        page.goto(url)
        yield


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_no_violation(devices, demo_server, theme):
    devices.tolerated += ["404"]
    page = signed_in(devices, demo_server, color_scheme=theme)
    found = []
    for _ in tour(page):
        # Text that is still fading in has too little contrast.
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        violations = Axe().run(page, options={"preload": False}).response["violations"]
        found += [(page.url, each["id"], each["nodes"][0]["html"]) for each in violations]
    assert not found, "\n".join(map(str, found))


def test_on_a_phone_nothing_overflows_overlaps_or_is_too_small_to_tap(devices, demo_server):
    devices.tolerated += ["404"]
    page = signed_in(devices, demo_server, PHONE)
    found = []
    for _ in tour(page):
        wide = page.evaluate("document.documentElement.scrollWidth > 360")
        faults = page.evaluate(SMALL_TARGETS) + page.evaluate(BAD_LABELS) + ["too wide"] * wide
        found += [(page.url, faults[:3])] * bool(faults)
    assert not found, "\n".join(map(str, found))


def test_a_very_long_name_does_not_widen_a_phones_page(devices, server):
    remote = server.start().referee().begin()
    remote.post("add/", name="W" * 80, station="M" * 80, stat=1, kind="pc")
    remote.open(remote.base).post("jump/", destination="X" * 80)
    page = signed_in(devices, server, PHONE)
    for url in (remote.base, remote.link(), remote.link() + "log/"):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, url


def test_eight_people_with_both_sicknesses_and_200_passengers_fit_a_laptop(laptop):
    page = laptop
    party = ["Kiera", "Oskar", "Ilse Varga", "Yan", "Tobias"]
    cast = {
        "Bosun Adeyemi": {"Kind": "Crew"},
        "Lady Ashe": {"Plot role": "Patron"},
        "Corvin Drax": {"Plot role": "Antagonist", "Public name": "Mr Pell"},
    }
    steps.start_campaign(page, "Far Horizon", steps.MONGOOSE)
    steps.paste_crew(page, "\n".join(f"{name}, 2" for name in party))
    for name, values in cast.items():
        steps.add_character(page, {"Name": name, "END": 2, **values})
    steps.generate_passengers(page, 200)
    everyone = [*party, *cast]
    expect_to_fit(page)

    steps.type_dice(page, **dict.fromkeys(everyone, 12))
    steps.type_dice(page, "void", **dict.fromkeys(everyone, 100))
    steps.press(page, "Execute jump")
    expect(page.locator("#board .line")).to_have_count(16)
    expect_to_fit(page)

    steps.press(page, "Undo")
    steps.type_dice(page, "void", **dict.fromkeys(everyone, 100))
    steps.modify(page, "Everyone", "Jump sickness", "harder", 10)
    steps.press(page, "Execute and arrive")
    expect(page.locator("#board .rolls.two")).to_have_count(8)
    expect_to_fit(page)


def expect_to_fit(page):
    page.evaluate("document.querySelectorAll('*').forEach((node) => node.scrollTo(0, 0))")
    people = page.locator("#board .person").all()
    assert len(people) == 8
    controls = map(page.locator, ("#panel .primary", "#clock", "#undo", "#board .fold"))
    for part in (*people, *controls):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["height"], part
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_header_takes_under_a_quarter_of_a_phone(devices, demo_server):
    page = signed_in(devices, demo_server, PHONE)
    steps.open_campaign(page, "The Spinward Run")
    heights = {}
    for section in ("Dashboard", "Crew", "Log", "Players", "Rules"):
        steps.go_to(page, section)
        heights[section] = page.locator("#page > header").bounding_box()["height"]
    assert max(heights.values()) < PHONE["height"] / 4, heights


def test_labels_never_collide_in_a_long_career_and_its_table_headings_repeat(devices, server):
    remote = server.start().referee().begin(passengers=2)
    remote.post("add/", name="Frail", stat=3, kind="pc")
    remote.open(remote.base)
    for _ in range(120):
        remote.post("jump/", step="arrive")
    page = signed_in(devices, server)
    page.goto(remote.base)
    person = steps.address_of(page, "Frail")
    for extent in ("jump", "ten", "career"):
        page.goto(f"{person}?range={extent}")
        for width in (360, 600, 1000, 1366):
            page.set_viewport_size({"width": width, "height": 768})
            assert page.evaluate(BAD_LABELS) == []
    page.goto(f"{person}print/?copy=referee")
    paper = steps.printed(page)
    assert sum("SICKNESSFROM" in each.replace(" ", "") for each in paper) > 1
