"""Players' phones, while a referee plays over HTTP."""

import re

import pytest
from playwright.sync_api import expect

from tests.benchmarks.live import first_load
from tests.browser import looks
from tests.browser.steps import play_as
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); },
});"""


class Game:
    def __init__(self, server, passengers):
        self.remote = server.start().referee().begin(passengers)
        self.post("add/", name="Kiera", stat=7, kind="pc")
        self.post("add/", name="Oskar", stat=9, kind="pc")
        self.link = server.url + self.remote.link()
        front = self.remote.client.get(self.link).text
        self.uids = {name: uid for uid, name in re.findall(r'data-choose="(\w+)">(\w+)<', front)}

    def post(self, route, **data):
        self.remote.open(self.remote.base).post(route, **data).raise_for_status()

    def act(self, who, route, **data):
        self.post(f"crew/{self.uids[who]}/{route}/", **data)

    def edit(self, who, **changes):
        self.act(who, "edit", **{"name": who, "stat": 7, "kind": "pc", **changes})

    def make_dizzy(self, who, **note):
        self.act(who, "impose/jump", level=2, seconds="5 h", **note)


@pytest.fixture
def game(server):
    return Game(server, passengers=5)


def test_the_question_is_asked_once_and_the_answer_can_be_changed(game, devices):
    phone = devices(game.link, PHONE)
    question = phone.get_by_role("heading", name="Who are you playing?")
    card = play_as(phone, "Kiera")
    phone.reload()
    expect(card).to_contain_text("Kiera")
    expect(question).to_be_hidden()
    expect(phone.locator(".party li")).to_have_text([re.compile("Oskar")])
    phone.get_by_role("link", name="My timeline").click()
    expect(phone).to_have_title(re.compile("Kiera"))
    expect(phone.locator(".thumb [aria-current]")).to_have_text("My timeline")
    phone.get_by_role("link", name="Now", exact=True).click()
    phone.get_by_role("button", name="Change character").click()
    expect(question).to_be_focused()
    play_as(phone, "Just watching")
    phone.reload()
    expect(phone.get_by_role("button", name="Change character")).to_be_visible()
    expect(question).to_be_hidden()
    expect(card).to_have_count(0)


def test_the_card_has_a_whole_jump_and_keeps_it_when_another_ship_jumps(game, devices):
    phone = devices(game.link, PHONE)
    checks = play_as(phone, "Kiera").locator("summary small")
    game.post("jump/", step="arrive")
    expect(checks).to_have_text(["Entry", "Void check", "Exit"])
    game.post("ships/add/", name="Little Tern", next_jump=1, known="yes")
    other_ship = phone.locator(".place", has_text="Little Tern")
    uid = other_ship.get_attribute("id").removeprefix("place-")
    game.act("Oskar", "move", to=uid)
    game.post(f"jump/?ship={uid}")
    expect(other_ship).to_contain_text("In jump 1")
    expect(checks).to_have_text(["Entry", "Void check", "Exit"])
    expect(phone.get_by_role("heading", level=1)).to_have_text("Far Horizon")
    phone.get_by_role("button", name="Change character").click()
    play_as(phone, "Oskar")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Little Tern")
    expect(phone.locator(".place").first).to_have_id(f"place-{uid}")


def test_the_card_outlasts_paging_recovery_and_moves_with_storage_blocked(server, devices):
    game = Game(server, passengers=40)
    game.make_dizzy("Kiera")
    phone = devices(game.link, PHONE)
    phone.add_init_script(BLOCK_STORAGE)
    phone.reload()
    card = play_as(phone, "Kiera")
    phone.get_by_role("link", name="40 passengers").click()
    phone.get_by_role("button", name="Next").click()
    expect(phone.locator(".counted li")).to_have_count(10)
    expect(card).to_contain_text("5 h left")
    game.post("clock/", by="6 h")
    expect(card).to_contain_text("No symptoms")
    expect(phone.locator(".counted li")).to_have_count(10)
    phone.get_by_label("Find by name or role").fill("nobody of that name")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("search")).to_contain_text("0 found")
    game.act("Kiera", "move", to="ashore")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ashore")
    expect(phone.locator(".place").first).to_have_id("place-ashore")
    expect(card).to_contain_text("Kiera")


def test_a_phone_does_not_take_a_date_for_a_number_to_ring(game, devices):
    detection = devices(game.link, PHONE).locator("meta[name=format-detection]")
    expect(detection).to_have_attribute("content", "telephone=no")


def test_a_change_to_your_character_is_announced_on_any_page(game, devices):
    phone = devices(game.link, PHONE, reduced_motion="reduce")
    card = play_as(phone, "Kiera")
    news = phone.locator("#news")
    game.make_dizzy("Oskar")
    expect(phone.locator(".party")).to_contain_text("Dizziness")
    expect(news).to_be_hidden()
    game.make_dizzy("Kiera")
    expect(news).to_contain_text("Kiera. Dizziness: DM −1")
    expect(phone.get_by_role("status")).to_contain_text("Kiera. Dizziness")
    assert phone.evaluate("document.getAnimations().length") == 0
    news.click()
    game.post("clock/", by="1 h")
    expect(card).to_contain_text("4 h left")
    expect(news).to_be_hidden()
    phone.get_by_role("link", name="Log", exact=True).click()
    expect(phone.locator(".thumb [aria-current]")).to_have_text("Log")
    game.post("clock/", by="5 h")
    expect(news).to_contain_text("Kiera. Fit")
    game.edit("Kiera", hidden="on")
    expect(phone.locator("body")).not_to_contain_text("Kiera")


def test_open_pages_follow_a_stat_and_a_name_and_leave_when_someone_is_hidden(game, devices):
    uid = game.uids["Kiera"]
    page = devices(f"{game.link}crew/{uid}/", PHONE)
    log = devices(f"{game.link}log/?who={uid}", PHONE)
    devices.tolerated += ["400", "404"]
    game.edit("Kiera", stat=11)
    expect(page.locator("#page")).to_contain_text("END 11")
    game.edit("Kiera", public_name="Pell")
    expect(page).to_have_title(re.compile("Pell"))
    game.edit("Kiera", hidden="on")
    for phone in (page, log):
        expect(phone).to_have_url(game.link)
        expect(phone).to_have_title("Now · The Long Haul · Jumpsick")
        expect(phone.locator("body")).not_to_contain_text(re.compile("Kiera|Pell"))


def test_an_older_note_comes_and_goes_on_an_open_log(game, devices):
    game.make_dizzy("Kiera", note="Bad oysters")
    referees_log = game.remote.client.get(game.remote.base + "log/").text
    event = max(map(int, re.findall(r"/c/\d+/notes/(\d+)/", referees_log)))
    game.post("jump/")
    log = devices(game.link + "log/", PHONE).locator("main")
    expect(log).not_to_contain_text("Bad oysters")
    game.post(f"notes/{event}/", note="Bad oysters", note_public="on")
    expect(log).to_contain_text("Bad oysters")
    game.post(f"notes/{event}/", note="Bad oysters")
    expect(log).not_to_contain_text("Bad oysters")


def test_turning_the_link_on_brings_phones_back(game, devices):
    front = devices(game.link, PHONE)
    card = play_as(front, "Kiera")
    page = devices(f"{game.link}crew/{game.uids['Kiera']}/", PHONE)
    devices.tolerated += ["404"]
    game.post("players/link/", change="off")
    for phone in (front, page):
        expect(phone.get_by_role("alert")).to_contain_text("replaced or turned off")
        expect(phone.locator("#page")).to_be_empty()
        expect(phone).to_have_title("Jumpsick")
    game.post("players/link/", change="on")
    expect(card).to_contain_text("Kiera")
    expect(page).to_have_title(re.compile("Kiera"))
    game.make_dizzy("Kiera")
    for phone in (front, page):
        expect(phone.locator("#page")).to_contain_text("Dizziness")
        expect(phone.get_by_role("alert")).to_be_hidden()


def test_an_open_printout_drops_what_is_withdrawn_and_ends_with_its_link(game, devices):
    game.make_dizzy("Kiera")
    printout = devices(game.link + "log/print/", PHONE)
    devices.tolerated += ["404"]
    expect(printout.locator("main")).to_contain_text("Kiera")
    game.edit("Kiera", hidden="on")
    expect(printout.locator("body")).not_to_contain_text("Kiera")
    expect(printout.locator("main")).to_contain_text("Oskar")
    game.post("players/link/replace/")
    expect(printout.get_by_role("alert")).to_contain_text("replaced or turned off")
    expect(printout.locator("main")).to_be_empty()
    expect(printout).to_have_title("Jumpsick")


def test_a_page_that_could_not_refresh_says_so_until_it_can(game, devices):
    phone = devices(game.link + "log/", PHONE)
    devices.tolerated += ["503"]
    phone.route("**/log/", lambda route: route.fulfill(status=503))
    game.make_dizzy("Kiera")
    expect(phone.get_by_role("alert")).to_contain_text("could not be refreshed")
    phone.unroute("**/log/")
    expect(phone.locator("main")).to_contain_text("Dizziness")
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_it_reads_without_javascript(game, devices):
    game.make_dizzy("Kiera")
    phone = devices(game.link, PHONE, java_script_enabled=False)
    expect(phone.get_by_role("link", name="Kiera")).to_contain_text("Dizziness, 5 h")
    expect(phone.get_by_role("button")).to_have_count(0)
    phone.get_by_role("link", name="5 passengers").click()
    expect(phone.locator(".counted li")).to_have_count(5)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_long_names_fit_and_axe_finds_no_violation(game, devices, theme):
    game.edit("Kiera", name="K" * 80, station="S" * 80)
    game.edit("Oskar", name="O" * 80)
    phone = devices(game.link, PHONE, color_scheme=theme, reduced_motion="reduce")
    assert looks.axe_violations(phone) == []
    card = play_as(phone, "K" * 80)
    game.post("jump/")
    game.make_dizzy("Kiera")
    game.act("Oskar", "impose/jump", level=6, seconds="90 h")
    expect(card).to_contain_text("Dizziness")
    expect(phone.locator(".party")).to_contain_text("90 h")
    assert looks.axe_violations(phone) == []
    assert looks.phone_faults(phone) == []


def test_the_first_load_is_small(server):
    game = Game(server, passengers=10)
    for name in ("Ilse", "Tobias", "Yan"):
        game.post("add/", name=name, stat=5, kind="pc")
    game.post("jump/", step="arrive")
    assert first_load(server, game.link) < 68_000
