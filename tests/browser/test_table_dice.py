"""Typed dice and notes are never hidden, stale or carried over to another check."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import die_box, open_row, press, row, type_dice
from tests.support.chromium import LAPTOP, PHONE

pytestmark = pytest.mark.browser


def boxes(page, name, track="jump"):
    return row(page, name).locator(f"[data-track={track}] input")


def expect_nothing_typed(page):
    steps.use_table_dice(page)
    typed = page.locator("#board input, #panel input:not([type=hidden], [type=checkbox])")
    values = typed.evaluate_all("boxes => boxes.map((box) => box.value)")
    assert set(values) == {""}
    expect(page.locator("#panel .in-force:not(#still-ill, #real-dice)")).to_have_count(0)


def overlap(one, other):
    across = one["x"] < other["x"] + other["width"] and other["x"] < one["x"] + one["width"]
    down = one["y"] < other["y"] + other["height"] and other["y"] < one["y"] + one["height"]
    return across and down


def test_only_a_failure_is_asked_for_severity_and_length(dashboard):
    page = dashboard
    type_dice(page, Kiera=11, Oskar=5)
    type_dice(page, "void", Kiera=1, Oskar=100)
    expect(boxes(page, "Oskar", "void")).to_have_count(3)
    expect(boxes(page, "Kiera")).to_have_count(4)
    expect(boxes(page, "Kiera", "void")).to_have_count(1)
    expect(boxes(page, "Oskar")).to_have_count(1)
    expect(die_box(page, "Oskar", "Void check")).to_be_focused()
    expect(page.get_by_text("Check the typed dice")).to_be_hidden()

    # The check passes after all. Only the box with something in it stays.
    type_dice(page, Kiera=(11, 3))
    type_dice(page, Kiera=4)
    expect(boxes(page, "Kiera")).to_have_count(2)
    expect(die_box(page, "Kiera", "Severity")).to_have_value("3")


def test_folding_things_away_hides_nothing_typed(dashboard):
    page = dashboard
    steps.generate_passengers(page, 4)
    passenger = steps.show_passengers(page)[2]
    type_dice(page, **{passenger: 12})
    steps.show_passengers(page, False)
    group = page.get_by_role("region", name="Passengers")
    expect(group.locator(".name a")).to_have_text([passenger])
    expect(die_box(page, passenger)).to_have_value("12")

    steps.modify(page, "Oskar", "Jump sickness", "harder", 2)
    steps.show_options(page, False)
    in_force = row(page, "Oskar").locator(".modifier-label")
    expect(in_force).to_have_text("Harder by 2")
    type_dice(page, Oskar=8)
    expect(row(page, "Oskar")).to_contain_text("failed by 1")
    expect(in_force).to_be_visible()
    expect(page.get_by_label("Reason or note")).to_be_hidden()

    press(page, "Execute jump")
    expect(in_force).to_have_count(0)
    expect(open_row(page, "Oskar")).to_contain_text("8 (harder by 2)")
    steps.show_passengers(page)
    expect(open_row(page, passenger)).to_contain_text("Entry 12 against")


def test_a_slip_under_modifiers_is_shown_when_it_stops_a_roll(dashboard):
    steps.fill(dashboard, {"Reason or note": "x" * 501})
    steps.show_options(dashboard, False)
    dashboard.get_by_role("button", name="Execute jump").click()
    expect(dashboard.locator("#panel input[aria-invalid=true]")).to_be_focused()


def test_a_typed_die_is_judged_again_when_anything_changes(dashboard):
    page = dashboard
    kiera = row(page, "Kiera")
    steps.act(page, "Kiera", "Impose a bout", "Impose", {"For": "1 h"})
    type_dice(page, Kiera=9)
    expect(kiera).to_contain_text("failed by 2")
    # A bout that is running gets one level worse, so it takes no severity die until it is over.
    expect(boxes(page, "Kiera")).to_have_count(3)
    press(page, "+1h")
    expect(boxes(page, "Kiera")).to_have_count(4)

    steps.act(page, "Kiera", "Edit", "Save", {"END": 8})
    expect(kiera).to_contain_text("failed by 1")
    steps.modify(page, "Everyone", "Jump sickness", "easier", 1)
    expect(kiera).to_contain_text("passed")
    expect(boxes(page, "Kiera")).to_have_count(1)

    steps.act(steps.second_tab(page), "Kiera", "Edit", "Save", {"END": 5})
    expect(kiera).to_contain_text("failed by 3")
    press(page, "Undo")
    expect(kiera).to_contain_text("passed")
    expect(die_box(page, "Kiera")).to_have_value("9")


def test_nothing_typed_is_carried_over_to_another_check(dashboard):
    page = dashboard
    other = steps.second_tab(page)

    def type_everything():
        type_dice(page, Kiera=(11, 2))
        steps.fill(page, {"Reason or note": "Bad fuel"})

    for button in ("Execute jump", "Mid-jump check"):
        type_everything()
        press(page, button)
        expect_nothing_typed(page)

    # Undo brings back what that check used, and Redo takes it away again with any more.
    press(page, "Undo")
    expect(die_box(page, "Kiera")).to_have_value("11")
    type_dice(page, Oskar=12)
    expect(row(page, "Oskar")).to_contain_text("critical failure")
    press(page, "Redo")
    expect_nothing_typed(page)

    type_everything()
    expect(other.get_by_label("Reason or note")).to_have_value("Bad fuel")
    with steps.changing(page):
        press(other, "Exit jump")
    expect_nothing_typed(page)


def test_dice_come_in_over_days_and_no_tab_blanks_anothers(dashboard, devices):
    page = dashboard
    url, signed_in = page.url, page.context.storage_state()
    other = devices(url, storage_state=signed_in)
    page.get_by_label("To", exact=True).fill("Efate")
    type_dice(page, Kiera=12)
    page.goto("about:blank")  # At once, with the last keystroke still unsaved.
    expect(die_box(other, "Kiera")).to_have_value("12")
    type_dice(other, Oskar=11)
    steps.choose_dice(other, "App rolls")
    expect(other.locator("#board input")).to_have_count(0)
    expect(other.locator("#typed-dice")).to_contain_text("Kiera and Oskar")

    page.goto(url)
    expect(page.get_by_label("To", exact=True)).to_have_value("Efate")
    die_box(page, "Oskar").clear()
    expect(other.locator("#typed-dice")).not_to_contain_text("Oskar")
    press(other, "Execute jump")
    steps.expect_words(row(other, "Kiera"), "Unconscious", "100 h")
    expect(page.locator("#exit")).to_contain_text("Efate")


def test_a_slow_answer_never_overwrites_newer_typing_or_a_newer_page(dashboard):
    page = dashboard
    type_dice(page, Kiera=11)
    expect(boxes(page, "Kiera")).to_have_count(4)
    steps.delay_answers(page, 500)

    # The answer to a pass has no severity box, but by the time it comes that box is in use.
    with page.expect_request(lambda request: request.method == "GET"):
        type_dice(page, Kiera=4)
    die_box(page, "Kiera", "Severity").fill("3")
    type_dice(page, Kiera=10)
    expect(row(page, "Kiera")).to_contain_text("failed by 3")
    expect(die_box(page, "Kiera")).to_have_value("10")
    expect(die_box(page, "Kiera", "Severity")).to_have_value("3")

    # An answer from before the jump arrives after it.
    steps.delay_answers(page, 0)
    held = []
    page.route(re.compile(r"/c/\d+/\?"), lambda route: held.append((route, route.fetch())), times=1)
    type_dice(page, Oskar=5)
    while not held:
        page.wait_for_timeout(50)
    press(page, "Execute jump")
    [(route, answer)] = held
    with page.expect_request(lambda request: request.method == "GET"):
        route.fulfill(response=answer)
    assert page.get_by_role("button", name="Exit jump").is_visible()
    expect(page.locator("#board input")).to_have_count(0)


def test_enter_in_a_die_box_never_exits_the_jump(dashboard):
    page = dashboard
    press(page, "Execute jump")
    steps.show_options(page).get_by_role("link", name="Real dice").click()
    expect(die_box(page, "Kiera")).to_be_focused()
    for key in ("5", "Enter", "4", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(row(page, "Oskar")).to_contain_text("passed")
    expect(die_box(page, "Oskar")).to_be_focused()
    expect(page.locator("#undo")).to_contain_text("Undo entry")


def test_errors_overlap_nothing(dashboard):
    page = dashboard
    type_dice(page, Kiera=(11, 9, 44, "x"), Oskar=13)
    type_dice(page, "void", Kiera=(100, 999, 999), Oskar=101)
    expect(page.locator("#board .error")).to_have_count(7)
    parts = page.locator("#board :is(.error, input, .name, .now, .dice-fields > .toned)")
    for viewport in (LAPTOP, {"width": 820, "height": 1180}, PHONE):
        page.set_viewport_size(viewport)
        places = [part.bounding_box() for part in parts.all() if part.is_visible()]
        assert [pair for pair in combinations(places, 2) if overlap(*pair)] == []
        assert max(place["x"] + place["width"] for place in places) <= viewport["width"]


def test_a_note_that_is_folded_away_goes_with_the_jump_and_no_further(dashboard):
    page = dashboard
    steps.show_options(page)
    page.get_by_label("Reason or note").fill("Unrefined fuel")
    steps.show_options(page, False)
    press(page, "+1h")
    press(page, "Execute jump")
    expect(steps.for_your_eyes(page)).to_contain_text("Unrefined fuel")
    expect(page.locator("#read-aloud")).not_to_contain_text("Unrefined fuel")
    steps.show_options(page)
    expect(page.get_by_label("Reason or note")).to_have_value("")


def test_a_modifier_shows_on_its_row_until_it_is_removed(dashboard):
    page = dashboard
    lasting = {"Until it is removed": True, "Label": "Patch"}
    steps.modify(page, "Oskar", "Jump sickness", "easier", 2, lasting)
    press(page, "Execute and arrive")
    expect(row(page, "Oskar").locator(".secret.modifier-label")).to_have_text("Patch: easier by 2")
    expect(row(page, "Kiera")).not_to_contain_text("Patch")
    steps.act(
        page,
        "Oskar",
        "Make it easier or harder",
        "Save",
        {"Oskar: Jump sickness easier by 2": True},
    )
    expect(row(page, "Oskar")).not_to_contain_text("Patch")


def test_the_tab_follows_a_ships_new_name(dashboard):
    steps.ask_of_ship(dashboard, "Edit Far Horizon’s name", "Save", {"Name": "Little Tern"})
    expect(dashboard).to_have_title(re.compile("^Little Tern"))
