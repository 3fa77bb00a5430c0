"""Each page that is updated in place equals a fresh load of its address, whatever happens."""

import random
import time

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import TIMEOUT
from tests.browser.steps import act, press, type_dice
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser


def open_kieras_jump(page):
    steps.open_their_page(page, "Kiera")
    steps.open_latest_jump(page)


def open_hour_10(page):
    steps.open_voyage(page, hour=10)
    # An open page keeps what was typed, and a fresh one cannot.
    page.get_by_label("Who was awake at hour").clear()


# How to get to each page that is left open, from the dashboard or from the players' link.
# One line adds another.
WATCHED = {
    ("referee", "dashboard"): lambda page: None,
    ("referee", "passengers open"): steps.show_passengers,
    ("referee", "table dice"): steps.use_table_dice,
    ("referee", "crew"): lambda page: steps.go_to(page, "Crew"),
    ("referee", "log"): lambda page: steps.go_to(page, "Log"),
    ("referee", "players"): lambda page: steps.go_to(page, "Players"),
    ("referee", "character"): lambda page: steps.open_their_page(page, "Oskar"),
    ("player", "front page"): lambda page: steps.play_as(page, "Kiera"),
    ("player", "passengers open"): steps.show_passengers_on_phone,
    ("player", "timelines"): lambda page: steps.go_to(page, "Timelines"),
    ("player", "log"): lambda page: steps.go_to(page, "Log"),
    ("player", "character"): lambda page: steps.phone_row(page, "Oskar").click(),
}
# These can be opened only once there is a jump.
WATCHED_FROM_ENTRY = {
    ("referee", "a row open"): lambda page: steps.open_row(page, "Kiera"),
    ("referee", "a jump open"): open_kieras_jump,
    ("referee", "voyage"): open_hour_10,
    ("player", "voyage"): open_hour_10,
}

# The open page, or a copy fetched afresh, as a line for every element and piece of text.
OUTLINE = """async (fetched) => {
    function describe(node, depth) {
        const indent = " ".repeat(depth);
        if (node.nodeType === Node.TEXT_NODE) {
            const text = node.data.replace(/\\s+/g, " ").trim();
            return text ? [indent + text] : [];
        }
        if (node.nodeType !== Node.ELEMENT_NODE) return [];
        // Scripts write these counts, and each token is masked afresh.
        if (node.matches("[data-phones], #selected-count")) return [];
        if (node.matches("noscript, [name=csrfmiddlewaretoken]")) return [];
        const facts = [...node.attributes]
            // Whether a fold is open is up to the reader. What a field holds is added below.
            .filter(({ name }) => !["class", "open", "selected"].includes(name))
            // A phone reads these when it loads, and its script keeps track from then on.
            .filter(({ name }) => !["data-seen", "data-pushed"].includes(name))
            .map(({ name, value }) => `${name}="${value}"`)
            .sort();
        facts.push(...[...node.classList].filter((name) => name !== "htmx-request"));
        if (node.matches("input, select, textarea")) {
            facts.push(`holds ${node.value}`, `ticked ${node.checked}`);
        }
        const inside = [...node.childNodes].flatMap((child) => describe(child, depth + 1));
        return [`${indent}<${node.localName} ${facts.join(" ")}>`, ...inside];
    }
    let copy = document;
    if (fetched) {
        const html = await (await fetch(location.href)).text();
        copy = new DOMParser().parseFromString(html, "text/html");
    }
    return [copy.title, ...describe(copy.getElementById("page"), 0)].join("\\n");
}"""


def fresh_outline(page):
    if not page.locator("main.front").count():
        return page.evaluate(OUTLINE, True)
    # A script cuts the phones' front page to fit its reader, so it has to be really loaded.
    if len(page.context.pages) == 1:
        page.context.new_page()  # It is kept, because each new tab costs a process.
    tab = page.context.pages[1]
    tab.goto(page.url)
    expect(tab.locator("#sound[hidden]")).to_have_count(0)  # Its script comes a moment later.
    return tab.evaluate(OUTLINE, False)


def expect_fresh(page, label):
    fresh = fresh_outline(page)
    deadline = time.monotonic() + TIMEOUT / 1000
    shown = page.evaluate(OUTLINE, False)
    while shown != fresh and time.monotonic() < deadline:
        page.wait_for_timeout(50)
        shown = page.evaluate(OUTLINE, False)
    assert shown.splitlines() == fresh.splitlines(), label


def untidy_game(page, other, dice):
    """Play from two tabs. After each step, yield its name."""

    def roll(tab, button):
        type_dice(tab, Kiera=dice.randint(9, 12), Oskar=dice.randint(2, 12))
        press(tab, button)

    roll(page, "Execute jump")
    yield "entry"
    steps.change_result(page, "Kiera", {"Jump sickness check": 12})
    yield "a correction"
    steps.pass_time(other, f"{dice.randint(2, 30)} h")
    yield "time"
    steps.add_character(other, {"Name": "Drax", "END": 4, "Plot role": "Antagonist"})
    yield "a newcomer"
    act(page, "Kiera", "Treat", "Treat", {"Severity": "2 Dizziness"})
    yield "treatment"
    steps.add_ship(page, "Little Tern")
    yield "a second ship"
    steps.move_people(other, ["Yan"], "Little Tern")
    yield "a move"
    steps.press_option(page, "Keep results from players until I reveal them")
    roll(page, "Mid-jump check")
    yield "a hold"
    press(other, "Undo")
    yield "undo"
    press(page, "Redo")
    yield "redo"
    press(other, "Reveal")
    yield "reveal"
    steps.go_to_ship(other, "Little Tern")
    press(other, "Execute jump")
    yield "the other ship jumps"
    steps.set_rules(page, {"Personal DMs": True})
    yield "new rules"
    act(page, "Oskar", "Low berth or away", "Stop checking")
    yield "a low berth"
    steps.pass_time(other, "30 d")
    yield "the clock stops"
    press(page, "Exit jump")
    yield "exit"
    steps.end_jump_with_no_checks(other)
    yield "no checks"
    act(page, "Kiera", "Move", "Move", {"The archive": True})
    yield "the archive"
    press(other, "Undo")
    yield "back from the archive"
    act(page, "Kiera", "Edit", "Save", {"END": 3, "Public name": "The Pilot"})
    yield "a stat and a name"
    steps.move_people(page, ["Oskar"], "Ashore")
    yield "going ashore"
    press(page, "Execute and arrive")
    yield "a whole jump"
    steps.join_ships(page, "Little Tern")
    yield "a squadron"


def test_every_open_page_equals_a_fresh_load_after_every_step(laptop, devices, server):
    steps.start_campaign(laptop, "Far Horizon", steps.MONGOOSE)
    steps.paste_crew(laptop, "Kiera, 7\nOskar, 9\nYan, 5")
    steps.generate_passengers(laptop, 4)
    link = steps.players_link(laptop, server)
    dashboard = laptop.url
    other = steps.second_tab(laptop)
    pages = {("referee", "first tab"): laptop, ("referee", "second tab"): other}

    def watch(ways):
        # A device each, because a browser holds only six connections to a host.
        for (viewer, name), reach in ways.items():
            if viewer == "referee":
                page = devices(dashboard, storage_state=laptop.context.storage_state())
            else:
                page = devices(link, PHONE)
            reach(page)
            page.wait_for_load_state()
            # Only its elements are compared, so it need not be laid out and painted.
            page.evaluate("document.documentElement.style.contentVisibility = 'hidden'")
            pages[viewer, name] = page

    watch(WATCHED)
    for step in untidy_game(laptop, other, random.Random(13)):
        if step == "entry":
            watch(WATCHED_FROM_ENTRY)
        for (viewer, name), page in pages.items():
            expect_fresh(page, f"The {viewer}’s {name}, after {step}")
