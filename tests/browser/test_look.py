import pytest
from playwright.sync_api import expect

from tests.browser import looks, steps
from tests.support.chromium import LAPTOP, PHONE

pytestmark = pytest.mark.browser

COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def tour(page):
    """Visit every kind of page, and each dialog."""
    yield
    base = steps.open_campaign(page, "The Spinward Run")
    person = steps.address_of(page, "Oskar")
    voyage = steps.open_lanes(page)
    page.goto(base)
    yield
    steps.show_passengers(page)
    steps.show_options(page)
    steps.open_row(page, "Oskar")
    steps.press_option(page, "Keep results from players until I reveal them")
    yield
    steps.press(page, "Reveal")
    steps.type_dice(page, Oskar=(11, 9))
    page.wait_for_selector("#board .error")
    yield
    page.get_by_role("button", name="Clear them").click()
    expect(page.locator("#typed-dice")).to_have_count(0)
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
    for url in (*forms, f"{base}log/notes/add/", f"{base}players/"):
        page.goto(url)
        yield
    link = page.get_by_role("link", name="View as player").get_attribute("href")
    # The addresses of these pages end alike for the referee and the players.
    person = person.partition("/crew/")[2]
    voyage = voyage.partition("/voyage/")[2]
    for start in (base, link):
        yield from tour_of_shared_pages(page, start, f"crew/{person}", f"voyage/{voyage}")
    page.goto(link)
    yield
    steps.play_as(page, "Oskar").locator("summary").first.click()
    steps.show_passengers_on_phone(page)
    yield
    page.context.clear_cookies()
    for url in ("/signin/", "/p/nothing/"):
        page.goto(url)
        yield


def tour_of_shared_pages(page, start, person, voyage):
    page.goto(start + person)
    steps.open_latest_jump(page)
    open_every_fold(page)
    yield
    page.goto(f"{start}timelines/?open=crew")
    steps.open_latest_jump(page)
    yield
    page.goto(f"{start}log/?rolls=on")
    open_every_fold(page)
    yield
    for path in (
        f"{voyage}?at=10",
        "log/",
        "log/chat/",
        "log/print/?copy=referee",
        f"{person}print/?copy=referee",
    ):
        page.goto(start + path)
        yield


def open_every_fold(page):
    # An open menu is meant to cover what is under it.
    folds = page.locator("main details:not(.dropdown)")
    folds.evaluate_all("folds => folds.forEach((fold) => { fold.open = true; })")


def test_axe_finds_no_violation_in_either_theme(devices, signed_in, demo_server):
    devices.tolerated += ["404"]
    page = signed_in(demo_server)
    found = []
    for _ in tour(page):
        page.emulate_media(color_scheme="light")
        found += [(page.url, "light", each) for each in looks.axe_violations(page)]
        # The themes differ only in colour.
        page.emulate_media(color_scheme="dark")
        in_the_dark = looks.axe_violations(page, runOnly=COLOUR_RULES)
        found += [(page.url, "dark", each) for each in in_the_dark]
    assert not found, "\n".join(map(str, found))


@pytest.mark.core
def test_on_a_phone_nothing_overflows_or_is_too_small_to_tap(devices, signed_in, demo_server):
    devices.tolerated += ["404"]
    page = signed_in(demo_server, PHONE)
    found = []
    for _ in tour(page):
        found += [(page.url, fault) for fault in looks.phone_faults(page)]
    assert not found, "\n".join(map(str, found))


def test_a_very_long_name_does_not_widen_a_phones_page(signed_in, server):
    remote = server.referee().begin()
    remote.post("add/", name="W" * 80, station="M" * 80, stat=1, kind="pc")
    remote.open(remote.base).post("jump/", destination="X" * 80)
    page = signed_in(server, PHONE)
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
    expect(page.locator("#board .rolls.two")).to_have_count(8)
    expect_to_fit(page)

    steps.press(page, "Undo")
    steps.type_dice(page, "void", **dict.fromkeys(everyone, 100))
    steps.modify(page, "Everyone", "Jump sickness", "harder", 10)
    steps.press(page, "Execute and arrive")
    expect(page.locator("#board .rolls:has(.failed)")).to_have_count(8)
    expect_to_fit(page)


def expect_to_fit(page):
    page.evaluate("document.querySelectorAll('*').forEach((node) => node.scrollTo(0, 0))")
    people = page.locator("#board .person").all()
    assert len(people) == 8
    controls = map(page.locator, ("#panel .main", "#clock", "#undo", "#board .fold"))
    for part in (*people, *controls):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["height"], part
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_header_takes_under_a_quarter_of_a_phone(signed_in, demo_server):
    page = signed_in(demo_server, PHONE)
    steps.open_campaign(page, "The Spinward Run")
    heights = {}
    for section in ("Dashboard", "Crew", "Log", "Players", "Rules"):
        steps.go_to(page, section)
        heights[section] = page.locator("#page > header").bounding_box()["height"]
    assert max(heights.values()) < PHONE["height"] / 4, heights


def test_a_small_laptop_slices_neither_the_panel_nor_the_words(dashboard):
    page = dashboard
    page.set_viewport_size({"width": 1280, "height": 660})
    is_whole = "(node) => node.scrollHeight <= node.clientHeight"
    steps.press_option(page, "Phones")
    steps.press_option(page, "Keep results from players until I reveal them")
    assert page.locator("#panel").evaluate(is_whole)
    steps.press(page, "Execute and arrive")
    page.locator("#note-text").scroll_into_view_if_needed()
    for part in ("#read-aloud .story", "#board .person", "#clock"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_usual_jumps_story_needs_no_scrolling_on_a_small_laptop(open_dashboard):
    page = open_dashboard(*((f"Spacer {n}", stat, "") for n, stat in enumerate((9, 8, 6, 7, 9))))
    page.set_viewport_size({"width": 1366, "height": 657})
    steps.generate_passengers(page, 6)
    story = page.locator("#read-aloud .story")
    fitted = 0
    for _ in range(8):
        steps.press(page, "Execute and arrive")
        fitted += story.evaluate("(node) => node.scrollHeight <= node.clientHeight")
        expect(story).to_be_in_viewport(ratio=0.99)
        steps.pass_time(page, "7d")
    assert fitted >= 5  # A very bad jump may scroll.
