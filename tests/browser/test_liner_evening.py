"""A liner with a plot, played on a video call: a whole evening, with the table screen shared."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import TELEVISION, expect_words, news, press, row, table_card
from tests.support.chromium import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.core]

PARTY = {
    "Kiera": "Pilot",
    "Oskar": "Engineer",
    "Ilse": "Captain",
    "Yan": "Medic",
    "Tobias": "Steward",
    "Moll": "Gunner",
}
CREW = {
    "Brandt": "Engineer",
    "Sayle": "Navigator",
    "Perrin": "Pilot",
    "Anneke": "Steward",
    "Dekker": "Steward",
    "Rusk": "Gunner",
    "Marra": "Gunner",
    "Jessop": "Purser",
    "Tam": "Sensors",
}
HIJACKERS = ["Corvin Drax", "Hesper Quill", "Jory Stannard"]
ROSTER = [
    "Name\tEND\tKind\tStation\tVoid score\tSecrets",
    *(f"{name}\t7\tPC\t{post}\t{20 if name == 'Moll' else 95}\t" for name, post in PARTY.items()),
    *(f"{name}\t7\tCrew\t{post}\t95\t" for name, post in CREW.items()),
    "Lady Ashe\t6\tPassenger\t\t\tpatron, as Mrs Penhallow",
    *(f"{name}\t8\tPassenger\t\t\tantagonist" for name in HIJACKERS),
    "Wrenlow\t5\tPassenger\t\t\thidden",
]
FROM_THE_MAP = """4 parsecs -- 2 jumps

* Harl (Far Reach 0102)

    Jump 3 to

* Imbe (Far Reach 0402)

    Jump 1 to

* Tolan (Far Reach 0502)
"""
CORSAIR, EMPTY_SPACE = "Red Shrike", "Empty space"
SECRETS = ["Lady Ashe", "Wrenlow", "patron", "antagonist", "hijack", "nausea patch"]


def test_a_liner_with_a_plot_on_a_video_call(laptop, devices, server):
    page = laptop
    secrets = [*SECRETS, CORSAIR, "Vashti", EMPTY_SPACE]

    def expect_nothing_to_point_at_the_cast():
        for device in (screen, *phones):
            source = device.content().lower()
            assert [word for word in secrets if word.lower() in source] == []
            # Players may look them up among the passengers, but nothing singles them out.
            shown = device.inner_text("body")
            assert [name for name in (*HIJACKERS, "Penhallow") if name in shown] == []

    def expect_everywhere(words):
        for device in (screen, *phones):
            expect(device.locator("#page > header")).to_contain_text(words)

    # The ship, those aboard, and the route.
    steps.start_campaign(page, "Empress of Dawn", steps.MONGOOSE)
    steps.paste_crew(page, "\n".join(ROSTER))
    steps.generate_passengers(page, 26)
    expect(page.locator(".tally").first).to_contain_text("46 fit")
    steps.ask(page, "Route…", "Save", {"The ports ahead": FROM_THE_MAP})
    expect_words(page.locator(".ports"), "Harl", "Imbe", "Tolan")

    # The screen is shared, two players are sent the link, and a corsair follows unseen.
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Table screen").click()
    screen = popup.value
    screen.set_viewport_size(TELEVISION)
    screen.emulate_media(reduced_motion="reduce")
    expect(screen.get_by_role("heading", level=2)).to_have_text(sorted(PARTY))
    expect_words(screen.locator(".crowds"), "9 crew", "30 passengers")
    link = steps.players_link(page, server)
    kiera, oskar = phones = devices(link, PHONE), devices(link, PHONE)
    her_card, his_card = steps.play_as(kiera, "Kiera"), steps.play_as(oskar, "Oskar")
    expect(page.locator(".top [data-phones]")).to_have_text("2")
    steps.ask_of_ship(page, "Add a ship", "Add", {"Name": CORSAIR, "No: hide it": True})
    steps.go_to_ship(page, CORSAIR)
    steps.paste_crew(page, "Vashti Korr, 9, Crew, Captain")
    steps.fill(page.locator("#panel"), {"To": EMPTY_SPACE, "Length": "35 d"})
    press(page, "Execute jump")
    steps.go_to_ship(page, "Empress of Dawn")

    # The steward's patch, and a request under a hold. Kiera's player rolls for Yan's.
    patch = {"Until it is removed": True, "Label": "Anti-nausea patch"}
    steps.choose(page, "Tobias", "Make it easier or harder")
    steps.type_modifier(page, "Jump sickness", "easier", 2)
    steps.answer(page, "Save", patch)
    steps.press_option(page, "Keep results from players until I reveal them")
    steps.press_option(page, "Phones")
    press(page, "Ask the players to roll")
    expect(screen.locator(".words")).to_contain_text("Waiting for 6 of 6")
    expect(kiera).to_have_title(re.compile("^Roll!"))
    passing = {"Jump sickness check": 3, "Void check": 1}
    steps.type_totals(kiera, "Kiera", passing)
    expect_words(steps.roll_card(kiera, "Kiera"), "passed")
    steps.stand_in_for(kiera, "Yan")
    steps.type_totals(kiera, "Yan", passing)
    steps.type_totals(oskar, "Oskar", {"Jump sickness check": 12, "Void check": 1})
    expect(screen.locator(".words")).to_contain_text("Waiting for 3 of 6")
    for name in ("Kiera", "Yan", "Oskar"):
        expect(table_card(screen, name).locator(".thrown")).to_have_text("has rolled")
    expect_nothing_to_point_at_the_cast()

    # Execute, read aloud, and reveal. The referee types the dice that the plot needs.
    expect_words(page.locator("#request"), "3 of 6 have rolled")
    page.locator("#board .fold", has_text="9 aboard").click()
    dice = {"Tobias": 9, "Brandt": 12, "Lady Ashe": 12, "Corvin Drax": 12, "Wrenlow": 12}
    for name, total in dice.items():
        steps.die_box(page, name).fill(str(total))
    for name in ("Tobias", "Brandt"):
        steps.die_box(page, name, "Void check").fill("1")
    press(page, "Execute jump")
    expect_words(news(page), "Oskar")
    spoken = page.inner_text("#read-aloud")
    assert [word for word in (*secrets, *HIJACKERS, "Penhallow") if word in spoken] == []
    expect_words(steps.for_your_eyes(page), "Lady Ashe: Unconscious")
    expect_everywhere("At Harl")
    expect(table_card(screen, "Oskar")).not_to_contain_text("Unconscious")
    press(page, "Reveal")
    expect_everywhere("In jump 1")
    expect_words(table_card(screen, "Oskar"), "Out of action", "Unconscious", "100 h")
    expect_words(table_card(screen, "Tobias"), "Fit", "v END 7")
    expect_words(his_card, "Unconscious", "100 h left")
    expect_words(her_card, "No symptoms")
    for paragraph in screen.locator(".words span").all_text_contents():
        expect_words(news(page), paragraph)
    expect_nothing_to_point_at_the_cast()

    # Both engineers are down, and the medic halves Oskar's time.
    expect_words(page.locator("#board"), "No engineer for 100 h")
    steps.act(page, "Oskar", "Treat", "Halve the time", {"Treated by": "Yan (Medic)"})
    expect_words(page.locator("#board"), "No engineer for 50 h")
    expect_words(his_card, "50 h left")
    expect_words(table_card(screen, "Oskar"), "Unconscious", "50 h")
    for device in (screen, kiera):
        expect_words(device.locator(".chips"), "No engineer")

    # The hijack comes at hour 10, in rounds.
    steps.pass_time(page, "10 h")
    for _ in range(10):
        press(page, "+round")
    page.get_by_label("Add a note to the log").fill("The hijackers rush the bridge.")
    page.keyboard.press("Enter")
    expect_words(steps.for_your_eyes(page), "The hijackers rush the bridge.")
    expect_everywhere("10:01")
    expect_nothing_to_point_at_the_cast()

    # It was a misjump, and the players learn of it when they get there.
    place = screen.locator(".track i").bounding_box()
    steps.ask(page, "Misjump…", "Save", {"Length": "5 weeks", re.compile(r"^\s*To\b"): EMPTY_SPACE})
    press(page, "+1m")
    expect_everywhere("10:02")
    assert screen.locator(".track i").bounding_box() == place
    steps.pass_time(page, "30 d")
    expect_words(screen.locator("header"), "day 31", "Imbe")
    for phone in phones:
        expect_words(phone.locator(".masthead"), "031-1105", "Imbe")
    expect_nothing_to_point_at_the_cast()
    steps.press_option(page, "App rolls")
    press(page, "Exit jump")
    expect_everywhere(f"At {EMPTY_SPACE}")
    secrets.remove(EMPTY_SPACE)
    expect_nothing_to_point_at_the_cast()

    # The corsair shows itself, is taken, and joins the liner.
    steps.go_to_ship(page, CORSAIR)
    press(page, "Exit jump")
    steps.ask_of_ship(page, "Show to players", "Show")
    expect(kiera.locator("#places")).to_contain_text(CORSAIR)
    secrets = SECRETS
    steps.move_people(page, ["Moll"], CORSAIR)
    expect(table_card(screen, "Moll")).to_contain_text(CORSAIR)
    steps.go_to_ship(page, "Empress of Dawn")
    steps.join_ships(page, CORSAIR)
    press(page, "Execute and arrive")
    expect_words(screen.locator("header"), "Empress of Dawn", "At Imbe", "2 ships")
    steps.ask(page, "Port call", "Make the port call")
    expect_everywhere("050-1105")
    expect_nothing_to_point_at_the_cast()
    steps.skip_ahead(page, {"Jumps, or a length of time": "3 years"})
    expect_everywhere("-1108")

    # Those who are worn out retire, and the log is printed.
    page.get_by_role("link", name="Retire them…").click()
    expect(page.get_by_label("Moll (player character)")).not_to_be_checked()
    page.get_by_label("Moll (player character)").check()
    steps.answer(page, "Retire")
    expect(table_card(screen, "Moll")).to_have_count(0)
    expect(table_card(screen, "Kiera")).to_be_visible()
    expect(steps.phone_row(kiera, "Moll")).to_have_count(0)
    expect(row(page, "Moll")).to_have_count(0)
    expect_nothing_to_point_at_the_cast()
    dashboard = page.url
    for copy, is_secret in (("Referee’s copy", True), ("Players’ copy", False)):
        page.goto(dashboard)
        steps.go_to(page, "Log")
        steps.open_printout(page, copy)
        text = " ".join(steps.printed(page))
        assert EMPTY_SPACE in text
        assert [word in text for word in ("hijackers", "Lady Ashe", "Wrenlow")] == [is_secret] * 3
