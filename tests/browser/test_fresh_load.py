"""Each page that is updated in place equals a fresh load of its address, whatever happens."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import act, press, type_dice

pytestmark = pytest.mark.browser

# How to get from the dashboard to each page that is left open. One line adds another.
WATCHED = {
    "dashboard": lambda page: None,
    "a row open": lambda page: steps.open_row(page, "Kiera"),
    "passengers open": steps.show_passengers,
    "table dice": steps.use_table_dice,
    "crew": lambda page: steps.go_to(page, "Crew"),
    "log": lambda page: steps.go_to(page, "Log"),
    "players": lambda page: steps.go_to(page, "Players"),
}

# The open page and a fresh copy, each as a line for every element and piece of text.
BOTH_COPIES = """async () => {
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
            .map(({ name, value }) => `${name}="${value}"`)
            .sort();
        facts.push(...[...node.classList].filter((name) => name !== "htmx-request"));
        if (node.matches("input, select, textarea")) {
            facts.push(`holds ${node.value}`, `ticked ${node.checked}`);
        }
        const inside = [...node.childNodes].flatMap((child) => describe(child, depth + 1));
        return [`${indent}<${node.localName} ${facts.join(" ")}>`, ...inside];
    }
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const lines = (copy) => [copy.title, ...describe(copy.getElementById("page"), 0)];
    return [lines(document).join("\\n"), lines(fresh).join("\\n")];
}"""


def expect_fresh(page, stamp, label):
    expect(page.locator("#page"), label).to_have_attribute("data-stamp", stamp)
    shown, fresh = page.evaluate(BOTH_COPIES)
    assert shown.splitlines() == fresh.splitlines(), label


def untidy_game(page, other, dice):
    """Play from two tabs. After each step, yield its name and the tab that took it."""

    def roll(tab, button):
        type_dice(tab, Kiera=dice.randint(9, 12), Oskar=dice.randint(2, 12))
        press(tab, button)

    roll(page, "Execute jump")
    yield "entry", page
    steps.change_result(page, "Kiera", {"Jump check total": 12})
    yield "a correction", page
    steps.pass_time(other, f"{dice.randint(2, 30)} h")
    yield "time", other
    steps.add_character(other, {"Name": "Drax", "END": 4, "Plot role": "Antagonist"})
    yield "a newcomer", other
    act(page, "Kiera", "Treat", "Treat", {"Severity": "2 Dizziness"})
    yield "treatment", page
    steps.ask_under_more(page, "Add a ship", "Add", {"Name": "Little Tern"})
    yield "a second ship", page
    steps.move_people(other, ["Yan"], "Little Tern")
    yield "a move", other
    page.get_by_label("Hold until I reveal").check()
    roll(page, "Check now")
    page.get_by_label("Hold until I reveal").uncheck()
    yield "a hold", page
    press(other, "Undo")
    yield "undo", other
    press(page, "Redo")
    yield "redo", page
    press(other, "Reveal")
    yield "reveal", other
    steps.go_to_ship(other, "Little Tern")
    press(other, "Execute jump")
    yield "the other ship jumps", other
    steps.set_rules(page, {"Personal DMs": True})
    yield "new rules", page
    act(page, "Oskar", "Low berth or away", "Stop checking")
    yield "a low berth", page
    steps.pass_time(other, "30 d")
    yield "the clock stops", other
    press(page, "Exit jump")
    yield "exit", page
    steps.end_jump_with_no_checks(other)
    yield "no checks", other
    act(page, "Kiera", "Move", "Move", {"The archive": True})
    yield "the archive", page
    press(other, "Undo")
    yield "back from the archive", other


def test_every_open_page_equals_a_fresh_load_after_every_step(laptop, devices, server):
    steps.start_campaign(laptop, "Far Horizon", steps.MONGOOSE)
    steps.paste_crew(laptop, "Kiera, 7\nOskar, 9\nYan, 5")
    steps.generate_passengers(laptop, 4)
    pages = {"first tab": laptop, "second tab": steps.second_tab(laptop)}
    for name, reach in WATCHED.items():
        # A device each, because a browser holds only six connections to a host.
        signed_in = laptop.context.storage_state()
        pages[name] = devices(laptop.url, base_url=server.url, storage_state=signed_in)
        reach(pages[name])

    for step, actor in untidy_game(laptop, pages["second tab"], random.Random(13)):
        stamp = actor.get_attribute("#page", "data-stamp")
        for name, page in pages.items():
            expect_fresh(page, stamp, f"{name}, after {step}")
