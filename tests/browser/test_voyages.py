"""A liner, a squadron and a one-off game, by the number of clicks that they take."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps

pytestmark = pytest.mark.browser


def count_clicks(page):
    """Returns a function that gives the clicks since it was last called."""
    counter = (
        "addEventListener('click', (e) => { sessionStorage.n = +(sessionStorage.n ?? 0) + 1 })"
    )
    page.add_init_script(counter)
    page.reload()
    return lambda: page.evaluate(
        "() => { const n = +sessionStorage.n; sessionStorage.n = 0; return n }"
    )


def test_a_liner_takes_four_clicks_a_port(dashboard):
    page = dashboard
    ports = ["Efate", "Alell", "Uakye", "Boughene"]
    steps.generate_passengers(page, 12)
    steps.ask(page, "Route…", "Save", {"The ports ahead": ", ".join(["Regina", *ports])})
    steps.expect_words(page.locator(".ports"), *ports)
    clicks = count_clicks(page)
    for port in ports:
        if port == "Efate":
            steps.press(page, "Execute and arrive")
            steps.ask(page, "Port call", "Make the port call", {"In low berths": 10})
        else:
            steps.press(page, "Execute jump")
            steps.press(page, f"Exit jump at {port}")
            steps.ask(page, "Port call", "Make the port call")
        steps.expect_words(page.locator(".tally"), "10 in low berths")
        steps.expect_words(steps.news(page), "22 passengers")
        assert clicks() <= 4


def test_thirty_jumps_of_three_ships_take_one_dialog(dashboard):
    page = dashboard
    for name in ("Little Tern", "Auk"):
        steps.add_ship(page, name)
    steps.join_ships(page, "Little Tern", "Auk")
    steps.skip_ahead(page, {"Jumps": 30})
    answer = page.locator("dialog[open]")
    steps.expect_words(answer, "Far Horizon, Little Tern and Auk made 30 jumps", "Kiera", "Oskar")
    answer.get_by_role("link", name="Done").click()
    steps.expect_words(page.locator(".ship-header"), "Far Horizon’s squadron", "3 ships")
    steps.part_ship(page, "Auk")
    steps.press(page, "Execute jump")
    steps.expect_words(page.locator(".ships"), "squadron exit in 7 d", "Auk in port")
    steps.press(page, "Undo")
    steps.press(page, "Undo")
    steps.press(page, "Undo skip ahead")
    expect(page.locator("#panel-title")).to_have_text("Jump 1")


def test_a_one_off_game_has_its_first_result_in_three_clicks(laptop):
    clicks = count_clicks(laptop)
    laptop.get_by_role("button", name="Start the campaign").click()
    expect(laptop.get_by_label("Paste the crew")).to_be_focused()
    laptop.keyboard.type("7 9 A 5 8")
    laptop.get_by_role("button", name="Preview").click()
    steps.answer(laptop, "Add and jump now")
    steps.expect_words(steps.row(laptop, "Person 3"), "Person 3")
    steps.expect_words(steps.news(laptop), "Into jump")
    assert clicks() == 3
    steps.press(laptop, "Undo entry")
    expect(laptop.locator("#board .person")).to_have_count(5)
