"""Four phones through a stand-in for a quick tunnel, and a fifth on the local address."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support.chromium import PHONE, launch
from tests.support.shared_server import SharedServer
from tests.support.tunnels import StandIn, eventually

pytestmark = pytest.mark.browser

NAMES = ("Kiera", "Oskar", "Yan", "Ilse", "Rusk")


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    return StandIn(tmp_path_factory.mktemp("tunnel") / "stand-in")


@pytest.fixture(scope="module")
def browser(playwright, stand_in):
    with launch(playwright, more=[stand_in.resolver_rule]) as launched:
        yield launched


@pytest.fixture
def server(tmp_path, stand_in, migrated_sqlite):
    with SharedServer(tmp_path / "data", migrated_sqlite) as made:
        made.kill()
        stand_in.install(made)
        yield made.reset()


def invite(page):
    steps.go_to(page, "Players")
    expect(page.locator("#remote")).to_contain_text("passes through Cloudflare")
    page.get_by_role("button", name="Invite remote players").click()
    return page.locator("#remote-link").inner_text()


def first_dice(within):
    return within.get_by_role("img", name="Rolled").first


def test_four_remote_phones_and_one_in_the_room_play(open_dashboard, devices, server, stand_in):
    laptop = open_dashboard(*((name, 7, "") for name in NAMES))
    players = steps.second_tab(laptop)
    link = invite(players)
    assert link.startswith("https://")
    players.context.grant_permissions(["clipboard-read", "clipboard-write"])
    players.get_by_role("button", name="Copy the link").click()
    expect(players.get_by_role("button", name="Copied")).to_be_visible()
    assert players.evaluate("navigator.clipboard.readText()") == link
    expect(laptop.locator("#tunnel")).to_have_text("The remote link is on")

    far = [devices(link, PHONE, ignore_https_errors=True) for _ in range(4)]
    near = devices(steps.players_link(laptop, server), PHONE)
    phones = dict(zip(NAMES, [*far, near], strict=True))
    for name, phone in phones.items():
        steps.play_as(phone, name)
    steps.expect_phones_connected(players, 5)

    steps.press_option(laptop, "Phones")
    steps.press(laptop, "Ask the players to roll")
    dice = {}
    for name, phone in phones.items():
        steps.tap(phone, name)
        card = steps.roll_card(phone, name)
        expect(card).to_contain_text("against")
        dice[name] = first_dice(card).get_attribute("aria-label")
    for name, rolled in dice.items():
        expect(first_dice(steps.row(laptop, name))).to_have_accessible_name(rolled)
    steps.press(laptop, "Execute jump")
    for name, phone in phones.items():
        steps.expect_words(phone.locator(".whereabouts"), "In jump 1")
        expect(first_dice(phone.locator(".mine .rolled"))).to_have_accessible_name(dice[name])
        expect(steps.row(laptop, name)).not_to_contain_text("rolled by Jumpsick")
    assert {cookie["secure"] for cookie in far[0].context.cookies()} == {True}
    assert {cookie["secure"] for cookie in near.context.cookies()} == {False}

    steps.go_to(far[0], "Log")
    steps.press(laptop, "Exit jump")
    expect(far[0].locator("main")).to_contain_text("Exit", ignore_case=True)

    devices.tolerated += ["ERR_CONNECTION", "404"]  # They go on asking for the link.
    players.get_by_role("button", name="Stop", exact=True).click()
    for phone in far:
        expect(phone.locator("#alarm")).to_contain_text("turned off")
        expect(phone.locator("#page")).to_be_empty()
    expect(laptop.locator("#tunnel")).to_have_count(0)
    steps.expect_phones_connected(players, 1)
    steps.press(laptop, "Undo")
    steps.expect_words(near.locator(".whereabouts"), "In jump 1")
    eventually(lambda: not stand_in.is_running())


def test_every_open_page_says_when_the_tunnel_dies(dashboard, devices, stand_in):
    players = steps.second_tab(dashboard)
    first = invite(players)
    phone = devices(first, PHONE, ignore_https_errors=True)
    steps.flip(players, "shows the code")
    screen = devices(first + "screen/", steps.TELEVISION, ignore_https_errors=True)
    code = screen.get_by_role("complementary", name="Scan to join")
    expect(code).to_contain_text(first)
    expect(code.locator("svg")).to_be_in_viewport(ratio=0.99)
    home, rules = steps.second_tab(dashboard), steps.second_tab(dashboard)
    home.goto("/")
    steps.go_to(rules, "Rules")
    devices.tolerated += ["net::ERR_", "530"]
    stand_in.crash()
    for page in (dashboard, home, rules):
        expect(page.locator("#tunnel")).to_have_text("The remote link has stopped working")
    expect(phone.locator("#alarm")).to_contain_text("ask them for a new link")
    expect(players.locator("#remote")).to_contain_text("send the new link")
    assert invite(players) != first
    expect(dashboard.locator("#tunnel")).to_have_text("The remote link is on")
