"""The table screen: its layout, the moment that a check makes, and its call for a roll."""

import json
import re
from collections import defaultdict
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from campaigns.actions import campaigns, jumps, roll_requests
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from rules.dice import Roll
from tests.browser import looks, steps
from tests.browser.steps import TELEVISION, expect_words, press, table_card, type_dice
from tests.browser.test_legibility import TEXT_FAULTS
from tests.browser.test_live import set_asleep
from tests.support import games
from tests.support.chromium import PHONE
from tests.support.tables import Table, bout

pytestmark = pytest.mark.browser

# The layout.

NAMES = [games.OSKAR, "Kiera", games.EMILE, "Yan", "Tobias Okoro", "Ilse Varga", "Gvoudzon"]
NAMES += ["Pell", "Tam", "Sen", "Moll", "Dekker", "Ng"]
STATIONS = ["Chief Engineer", "Pilot", "Astrogator", "Medic", "Steward", "Gunner", "Sensors"]
LONG_SHIP = "The Unreasonable Expectation of Profit"
LONG_NOTE = ("The hijackers take the bridge while the engineer is down. " * 9)[:495] + " End."


def party(size, game="mongoose", stat=7, **more):
    table = Table.start(User.objects.get(), game)
    for name, station in zip(NAMES[:size], STATIONS * 2, strict=False):
        table.add(Newcomer(name, stat, station=station, **more))
    table.add(*(Newcomer(f"Hand {n}", 7, "crew", station="Deckhand") for n in range(3)))
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(8)))
    return table


def sicken(table, size, faces=(5, 6), note=""):
    """Two in three fall ill, and every other one is Void-sick."""
    names = NAMES[:size]
    thrown = Roll(total=sum(faces), faces=faces)
    ill = {name: bout(1 + n % 5, 9, thrown) for n, name in enumerate(names) if n % 3 != 1}
    passing = Roll(total=len(faces) + 1, faces=(2, *[1] * (len(faces) - 1)))
    ill |= {name: {"check": passing} for name in names[1::3]}
    void = dict.fromkeys(names[::2], games.VOID_SICK)
    void[NAMES[0]] = {**games.VOID_SICK, "check": Roll(total=98, faces=(98,))}  # Not typed.
    sheet = replace(table.sheet(void, **ill), note=Note(note, bool(note)))
    table.do(jumps.execute, table.ship(), jumps.Course(*games.PORTS[:2]), sheet)
    return table


def squadron():
    table = party(6)
    table.do(campaigns.edit_ship, table.ship(), LONG_SHIP, 1)
    table.do(campaigns.add_ship, "Little Tern of the Spinward Marches")
    table.add(*(Newcomer(name, 7, station="Pilot") for name in NAMES[6:8]), ship=1)
    table.join(0, 1)
    return sicken(table, 8)


def asked(table):
    table.do(roll_requests.set_phones_roll, True)
    table.do(roll_requests.ask, table.ship(), "exit")
    return table


def print_hard_games():
    """It runs in the server's database."""
    tables = {f"{size} in jump": sicken(party(size), size) for size in (0, 1, 6, 12, 13)}
    for size in (6, 12):
        giants = party(size, "t5", 24, dice_count=8)
        tables[f"{size} with eight dice"] = sicken(giants, size, (4, 5, 6, 3, 2, 4, 5, 1))
        tables[f"{size} with a long note"] = sicken(party(size), size, note=LONG_NOTE)
    tables["12 asked to roll"] = asked(sicken(party(12), 12))
    tables["6 in Star Frontiers"] = party(6, "starfrontiers", 45)
    tables["6 in Star Frontiers"].enter(void=dict.fromkeys(NAMES[:3], games.VOID_SICK))
    tables["8 in a squadron"] = squadron()
    tables["6 in port"] = party(6)
    print(json.dumps({title: table.link for title, table in tables.items()}))


def hard_games(server):
    code = f"from {__name__} import print_hard_games; print_hard_games()"
    return json.loads(server.run("shell", "-c", code).stdout.splitlines()[-1])


LAYOUT_FAULTS = """(smallest) => {
    const faults = [];
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("it scrolls");
    for (const node of document.querySelectorAll("#page *")) {
        if (!node.checkVisibility() || node.matches(".role span")) continue;
        const hasWords = [...node.childNodes].some((child) => child.data?.trim());
        if (hasWords && parseFloat(getComputedStyle(node).fontSize) < smallest - 0.01)
            faults.push(`“${node.textContent}” is small`);
        const box = node.getBoundingClientRect();
        const frame = (node.closest(".card") ?? document.body).getBoundingClientRect();
        const across = Math.min(box.left, innerWidth - box.right) / innerWidth;
        const down = Math.min(box.top, innerHeight - box.bottom) / innerHeight;
        if (hasWords && !node.closest(".words") && Math.min(across, down) < 0.049)
            faults.push(`“${node.textContent}” is where a television crops`);
        if (box.bottom > frame.bottom + 1 || box.right > frame.right + 1)
            faults.push(`${node.className || node.tagName} sticks out`);
    }
    return faults;
}"""


def layout_faults(screen, title):
    # With two rows of cards, a very long station may end in an ellipsis.
    shortened = screen.locator(".two-rows .role span").all_text_contents()
    allowed = {f"“{words.strip()[:40]}” is cut" for words in shortened if len(words) > 20}
    faults = screen.evaluate(LAYOUT_FAULTS, max(screen.viewport_size.values()) / 85)
    return faults + [fault for fault in screen.evaluate(TEXT_FAULTS) if fault not in allowed]


def test_it_fits_whatever_the_game(devices, server):
    links = hard_games(server)
    screen = devices("about:blank")
    found = defaultdict(list)
    for title, link in links.items():
        screen.goto(f"{server.url}{link}screen/")
        expect(screen.locator(".card")).to_have_count(min(int(title.split()[0]), 12))
        for size in (TELEVISION, {"width": 1280, "height": 720}, {"width": 1080, "height": 1920}):
            screen.set_viewport_size(size)
            screen.evaluate("() => new Promise(requestAnimationFrame)")  # It has seen the resize.
            for fault in layout_faults(screen, title):
                found[f"{title}: {fault}"].append(size["width"])
        if title == "13 in jump":
            expect(screen.locator(".crowds")).to_contain_text("1 more of the party")
            both = table_card(screen, games.OSKAR)
            expect(both.locator(".name:visible")).to_have_count(2)
            expect(both).to_contain_text("Void sickness")
            assert screen.locator(".both .warning:visible", has_text="in all").count()
            assert looks.axe_violations(screen) == []
    assert not found, "\n".join(f"{fault} at {widths}" for fault, widths in found.items())


# The moment.

# Each animation waits at its first frame, so that no test races it.
PAUSE_ANIMATIONS = """
    window.played = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        played.push(animation);
        return animation;
    };
"""
# The chime's notes and the wake locks are counted.
COUNT_EFFECTS = """
    Object.assign(window, { notes: 0, locks: [] });
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
    WakeLock.prototype.request = async (kind) => locks.push(kind);
"""
SPY = PAUSE_ANIMATIONS + COUNT_EFFECTS
ENDS = "played.map((animation) => animation.effect.getComputedTiming().endTime)"
WAITING = "played.filter((animation) => animation.playState === 'paused').length"
WORDS_AT = """(time) => {
    for (const animation of played) animation.currentTime = time;
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const words = [];
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        const isSeen = parentElement.checkVisibility({ opacityProperty: true });
        if (isSeen && !parentElement.closest(".unseen")) words.push(data);
    }
    return words.join(" ").replace(/\\s+/g, " ");
}"""


def spy_on(page):
    page.add_init_script(SPY)
    page.reload()
    return page


def tick(dashboard, *pages):
    """Move the clock, and wait until these pages have heard. They are then listening."""
    press(dashboard, "+1m")
    time = re.search(r"\d\d:\d\d", dashboard.inner_text(".clock"))[0]
    for page in pages:
        expect(page.locator(".date, .clock")).to_contain_text(time)


def landing_order(screen):
    cards = screen.evaluate(
        """played.filter(({ effect }) => effect.target.matches(".card")).map(({ effect }) =>
            [effect.getTiming().delay, effect.target.querySelector("h2").textContent])"""
    )
    assert len({delay for delay, _ in cards}) == len(cards), "Two land together."
    return [name for _, name in sorted(cards)]


@pytest.fixture
def dashboard(open_dashboard):
    party = ("Kiera", 7, "Pilot"), ("Oskar", 7, "Engineer"), ("Yan", 7, "Medic")
    return open_dashboard(*party, void_sickness=False)


@pytest.fixture
def screen(dashboard, devices, server):
    page = spy_on(devices(steps.table_screen_link(dashboard, server)))
    tick(dashboard, page)
    return page


@pytest.fixture
def phone(dashboard, devices, server):
    """Kiera's."""
    page = spy_on(devices(steps.players_link(dashboard, server), PHONE))
    steps.play_as(page, "Kiera")
    page.wait_for_function(
        "() => performance.getEntries().some(({ name }) => /roll_alert/.test(name))"
    )
    expect(page.get_by_role("button", name="Chime")).to_have_count(0)  # Phones do not roll yet.
    tick(dashboard, page)
    page.evaluate("played.splice(0).forEach((animation) => animation.finish())")
    return page


def jump(dashboard):
    """Kiera is knocked out, Oskar is dizzy, and Yan passes."""
    type_dice(dashboard, Kiera=12, Oskar=(9, 1, 7, 5), Yan=3)
    press(dashboard, "Execute jump")


@pytest.mark.parametrize("held", [False, True])
def test_the_worst_lands_last_and_nothing_is_told_early(dashboard, screen, phone, held):
    if held:
        steps.press_option(dashboard, "Keep results from players until I reveal them")
    jump(dashboard)
    if held:
        steps.ask_of_ship(dashboard, "Edit Far Horizon’s name", "Save", {"Name": "Near Horizon"})
        expect(screen.get_by_role("heading", level=1)).to_have_text("Near Horizon")
        expect(table_card(screen, "Kiera")).to_contain_text("Fit")
        assert screen.evaluate("played.length") == 0
        press(dashboard, "Reveal")
    expect(table_card(screen, "Kiera")).to_contain_text("Unconscious")
    assert landing_order(screen) == ["Yan", "Oskar", "Kiera"]
    assert max(screen.evaluate(ENDS)) <= 5000

    results = re.compile("Fit|Dizz|Unconscious|Out of action|critical|No pilot")
    assert results.findall(screen.evaluate(WORDS_AT, 1000)) == []
    tint = "node => getComputedStyle(node).backgroundColor + getComputedStyle(node).borderColor"
    assert len({card.evaluate(tint) for card in screen.locator(".card").all()}) == 1
    assert results.findall(screen.evaluate(WORDS_AT, 2600)) == ["Dizz", "Fit"]
    expect(screen.locator(".words [data-announce]")).to_have_css("opacity", "0")
    assert {"Unconscious", "No pilot"} <= set(results.findall(screen.evaluate(WORDS_AT, 5000)))

    card = phone.get_by_role("region", name="Your character")
    expect(card).to_contain_text("Unconscious")
    expect(phone.locator("#news")).to_contain_text("Unconscious")
    assert max(phone.evaluate(ENDS)) <= 1000
    assert re.findall("Unconscious|No pilot", phone.evaluate(WORDS_AT, 300)) == []
    expect(card).to_have_css("background-image", "none")
    assert "Unconscious" in phone.evaluate(WORDS_AT, 1000)


def test_twelve_land_in_five_seconds_and_then_nothing_moves(open_dashboard, devices, server):
    laptop = open_dashboard(*((name, 7, "") for name in NAMES[:12]))
    screen = spy_on(devices(steps.table_screen_link(laptop, server)))
    tick(laptop, screen)
    press(laptop, "Execute jump")
    expect(screen.locator("header")).to_contain_text("In jump 1")
    assert sorted(landing_order(screen)) == sorted(NAMES[:12])
    assert max(screen.evaluate(ENDS)) <= 5000
    dice = screen.locator(".dice > *")
    opacities = "dice => [...new Set(dice.map((die) => getComputedStyle(die).opacity))]"
    assert dice.evaluate_all(opacities) == ["0"]
    screen.evaluate("played.forEach((animation) => animation.finish())")
    assert dice.evaluate_all(opacities) == ["1"]
    screen.wait_for_function("() => document.getAnimations().length === 0")


def test_a_newer_change_cuts_it_short_and_nothing_replays_it(dashboard, screen, devices):
    jump(dashboard)
    kiera = table_card(screen, "Kiera")
    expect(kiera).to_contain_text("Unconscious")
    assert screen.evaluate(WAITING) > 0
    tick(dashboard, screen)
    assert screen.evaluate(WAITING) == 0
    expect(kiera.locator(".result")).to_have_css("opacity", "1")

    screen.reload()
    tick(dashboard, screen)
    assert screen.evaluate("played.length") == 0

    devices.tolerated.append("net::ERR")
    screen.context.set_offline(True)
    expect(screen.get_by_role("alert")).to_contain_text("no connection to the referee")
    expect(screen.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    type_dice(dashboard, Kiera=2, Oskar=3, Yan=3)
    press(dashboard, "Mid-jump check")
    screen.context.set_offline(False)
    expect_words(kiera, "Fit", "2, critical")
    expect(screen.get_by_role("alert")).to_be_hidden()
    assert screen.evaluate("played.length") == 0

    press(dashboard, "Undo")
    expect(kiera).to_contain_text("Out of action")
    assert screen.evaluate("played.length") == 0
    press(dashboard, "Exit jump")
    screen.wait_for_function("() => played.length > 0")


@pytest.mark.core
def test_with_reduced_motion_results_just_appear(dashboard, screen, phone):
    for page in (screen, phone):
        page.emulate_media(reduced_motion="reduce")
    jump(dashboard)
    for page in (screen, phone):
        expect(page.locator("main")).to_contain_text("Unconscious")
        assert page.evaluate("played.length + document.getAnimations().length") == 0


# A request.


def test_cards_fill_in_as_players_roll_and_keep_the_dice_back_under_a_hold(
    dashboard, screen, phone
):
    steps.press_option(dashboard, "Phones")
    press(dashboard, "Ask the players to roll")
    expect(screen.locator(".asked")).to_have_text(["waiting…"] * 3)
    expect(screen).to_have_title(re.compile("^Roll! Table screen"))
    steps.tap(phone, "Kiera")
    kiera = table_card(screen, "Kiera")
    expect(kiera).to_contain_text(re.compile("passed|failed"))
    expect(kiera.locator(".die")).to_have_count(2)
    expect(screen.locator(".words")).to_contain_text("Waiting for 2 of 3")
    assert screen.evaluate(WAITING) > 0
    assert looks.axe_violations(screen) == []
    press(dashboard, "Execute jump")
    expect(screen).to_have_title(re.compile("^Table screen"))

    steps.press_option(dashboard, "Keep results from players until I reveal them")
    press(dashboard, "Ask the players to roll")
    expect(screen.locator(".asked")).to_have_text(["waiting…"] * 3)
    steps.type_totals(phone, "Kiera", {"Jump sickness check": 12})
    expect(screen.locator(".asked")).to_have_text(["has rolled", "waiting…", "waiting…"])
    expect(screen.get_by_role("img", name="Rolled")).to_have_count(0)


def test_a_request_changes_a_hidden_tabs_title_and_chimes_only_if_told_to(dashboard, screen, phone):
    def ask_and_cancel():
        press(dashboard, "Ask the players to roll")
        for page in (phone, screen):
            expect(page).to_have_title(re.compile("^Roll! "))
        press(dashboard, "Cancel the request")
        for page in (phone, screen):
            expect(page).to_have_title(re.compile("^(Now|Table screen)"))

    steps.press_option(dashboard, "Phones")
    for page in (phone, screen):
        set_asleep(page, True)
    ask_and_cancel()
    assert [page.evaluate("notes") for page in (phone, screen)] == [0, 0]

    phone.get_by_role("button", name="Chime when asked to roll").click()
    one_chime = phone.evaluate("notes")
    assert one_chime > 0
    ask_and_cancel()
    assert [page.evaluate("notes") for page in (phone, screen)] == [2 * one_chime, 0]


def test_only_one_hidden_tab_keeps_its_stream(dashboard, phone):
    count = dashboard.locator(".top [data-phones]")
    other = steps.second_tab(phone)
    expect(count).to_have_text("2")
    for tab in (phone, other):
        set_asleep(tab, True)
    expect(count).to_have_text("1")
    before = phone.inner_text(".clock")
    tick(dashboard, other)
    assert phone.inner_text(".clock") == before


# The laptop, and the link.


def test_it_stays_awake_is_no_phone_and_shows_the_code_only_while_asked(
    dashboard, screen, phone, devices
):
    assert screen.evaluate("locks") == ["screen"]
    set_asleep(screen, True)
    set_asleep(screen, False)
    assert screen.evaluate("locks") == ["screen", "screen"]
    screen.mouse.click(5, 5)
    assert screen.evaluate("locks.length") == 3
    tick(dashboard, screen, phone)
    steps.go_to(dashboard, "Players")
    steps.expect_phones_connected(dashboard, 1)

    code = screen.get_by_role("complementary", name="No code to show")  # It is on loopback.
    expect(code).to_have_count(0)
    steps.flip(dashboard, "shows the code")
    expect(code).to_be_in_viewport(ratio=0.99)
    assert looks.axe_violations(screen) == []
    steps.flip(dashboard, "shows the code")
    expect(code).to_have_count(0)

    devices.tolerated.append("404")
    steps.ask(dashboard, "Replace the link", "Replace the link")
    expect(screen.get_by_role("alert")).to_contain_text("replaced or turned off")
    expect(screen.locator("#page")).to_be_empty()
