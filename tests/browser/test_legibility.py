"""No words are printed over others or cut off, and what matters most stays in view."""

from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support import games

pytestmark = pytest.mark.browser

TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text(encoding="utf-8")
# Common screens, and the narrowest width of each of the dashboard's layouts.
WIDTHS = (360, 390, 540, 701, 768, 901, 1101, 1280, 1366, 1920)


def faults_at_any_width(page):
    widths = defaultdict(list)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        for fault in page.evaluate(TEXT_FAULTS):
            widths[fault].append(width)
    return [f"{fault} at {found}" for fault, found in widths.items()]


def tour(page, server, campaign, name):
    base = steps.open_campaign(page, campaign)
    person = steps.address_of(page, name)
    voyage = steps.open_lanes(page)
    page.goto(base)
    link = steps.players_link(page, server)
    steps.open_row(page, name)
    steps.show_passengers(page)
    yield "the dashboard"
    steps.use_table_dice(page)
    yield "table dice"
    pages = {
        "Crew": f"{base}crew/",
        "a character": person,
        "Timelines": f"{base}timelines/?open=crew",
        "one jump's lanes": voyage,
        "the log": f"{base}log/",
        "the players' page": link,
    }
    for title, url in pages.items():
        page.goto(url)
        yield title
    steps.play_as(page, name).wait_for()
    yield "a player's card"


def assert_legible(page, pages):
    found = [f"{title}: {fault}" for title in pages for fault in faults_at_any_width(page)]
    assert not found, "\n".join(found)


def test_the_demo_is_legible(signed_in, demo_server):
    page = signed_in(demo_server)
    assert_legible(page, tour(page, demo_server, "The Spinward Run", "Oskar"))


def test_an_untidy_game_is_legible(signed_in, server):
    page = signed_in(server.load(games.untidy))
    assert_legible(page, tour(page, server, "The Long Haul", games.OSKAR))


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("", None),
        ("margin-top: -18px", "“Oskar” is under “Chief Engineer”"),
        ("width: 60px; overflow: hidden; white-space: nowrap", "“Chief Engineer” is cut"),
        (
            "width: 60px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis",
            "“Chief Engineer” is cut",
        ),
        ("height: 6px; overflow: hidden", "“Chief Engineer” is cut"),
        ("margin-left: 340px; white-space: nowrap", "“Chief Engineer” is cut"),
        ("width: 60px; overflow: auto; white-space: nowrap", None),
    ],
)
def test_the_check_finds_each_kind_of_fault(browser, style, fault):
    with browser.new_page(viewport={"width": 360, "height": 200}) as page:
        page.set_content(f'<div>Oskar</div><div style="{style}">Chief Engineer</div>')
        assert page.evaluate(TEXT_FAULTS) == ([fault] if fault else [])


def test_the_referees_phone_shows_four_people_and_the_time_to_the_exit(signed_in, demo_server):
    page = signed_in(demo_server, {"width": 390, "height": 664})
    steps.open_campaign(page, "The Spinward Run")
    expect(page.locator("#board .person").nth(3)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".route small")).to_contain_text("exit in")
    expect(page.locator(".route small")).to_be_in_viewport(ratio=0.99)


def test_the_clock_and_the_panel_stay_in_view_while_a_crowd_scrolls(dashboard):
    steps.generate_passengers(dashboard, 60)
    steps.show_passengers(dashboard)
    people = dashboard.locator("#board .person")
    people.last.scroll_into_view_if_needed()
    expect(people.first).not_to_be_in_viewport()
    for part in (
        people.last,
        *map(dashboard.locator, (".clock", "#clock", "#execute", "#port-call")),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
