import re

import pytest
from axe_playwright_python.sync_playwright import Axe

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
    page.get_by_role("link", name="The Spinward Run").click()
    page.wait_for_selector("#panel")
    base, person = (
        page.url,
        page.get_by_role("link", name="Oskar", exact=True).last.get_attribute("href"),
    )
    voyage = page.get_by_role("link", name="The whole voyage").get_attribute("href")
    yield
    steps.type_dice(page)
    yield
    page.reload()
    for name in (
        "Add a character",
        "Move people",
        "Correct Oskar",
        "Act on Oskar",
        "Paste a roster",
    ):
        page.get_by_role("link", name=name).first.click()
        page.wait_for_selector("dialog[open] h1")
        yield
        if name == "Paste a roster":
            page.get_by_label("Paste the crew").fill("Kiera, 7\nMo, 5\nwho")
            page.get_by_role("button", name="Preview").click()
            page.wait_for_selector("dialog .grid")
            yield
        page.keyboard.press("Escape")
    forms = [
        f"{person}treat/jump/",
        f"{person}score/",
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
        violations = Axe().run(page, options={"preload": False}).response["violations"]
        found += [(page.url, each["id"], each["nodes"][0]["html"]) for each in violations]
    assert found == []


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


def test_the_laptop_needs_no_scrolling_to_jump_read_and_move_the_clock(devices, server):
    server.run("demo")
    page = signed_in(devices, server.start())
    page.get_by_role("link", name="The Spinward Run").click()
    steps.press(page, "Exit jump")
    steps.pass_time(page, "5 d")
    steps.type_dice(page)
    names = [name.split(" END")[0] for name in page.locator(".dice tbody th").all_inner_texts()[1:]]
    steps.type_dice(page, **{name: 12 if n % 2 else 2 for n, name in enumerate(names)})
    steps.type_dice(page, "void", **{name: 1 if n % 2 else 100 for n, name in enumerate(names)})
    steps.press(page, "Execute jump")
    assert page.locator(".verdicts li").count() == 16
    for selector in ("#go", "#clock", "#undo", ".verdicts"):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["height"], selector


def test_labels_never_collide_in_a_long_career_and_its_table_headings_repeat(devices, server):
    remote = server.start().referee().begin(passengers=2)
    remote.post("add/", name="Frail", stat=3, kind="pc")
    remote.open(remote.base)
    for _ in range(120):
        remote.post("jump/", step="arrive")
    page = signed_in(devices, server)
    page.goto(remote.base)
    person = page.locator(".crew th a").first.get_attribute("href")
    for extent in ("jump", "ten", "career"):
        page.goto(f"{person}?range={extent}")
        for width in (360, 600, 1000, 1366):
            page.set_viewport_size({"width": width, "height": 768})
            assert page.evaluate(BAD_LABELS) == []
    page.goto(f"{person}print/?copy=referee")
    paper = steps.printed(page)
    assert sum("SICKNESSFROM" in each.replace(" ", "") for each in paper) > 1
