"""An ordinary Thursday, and an open table that carries on by post."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import TELEVISION, expect_words, press, row
from tests.support.chromium import PHONE
from tests.support.servers import sql

pytestmark = pytest.mark.browser

CREW = """Player characters:
Dex, 6, Engineer
Suun, 7, Medic
Jamison, 9, Captain
Mara, 8, Pilot

Crew:
Holt, 9, Gunner
Rask, 5, Astrogator
Pim, 7, Steward

6 passengers"""
FOURTEEN = [
    *("Abe", "Bel", "Cy", "Di", "Ed", "Fay", "Gus"),
    *("Hal", "Ida", "Jo", "Kit", "Lem", "Mo", "Ned"),
]


def test_an_ordinary_thursday(laptop, devices, server):
    page = laptop
    page.get_by_label("Game").select_option(label="Star Frontiers")
    expect(page.locator("#div_id_roughness")).not_to_contain_text("Jump sickness")
    page.get_by_label("Game").select_option(label=steps.MONGOOSE)
    page.get_by_label("Occasional Jump sickness: about two bouts a jump").check()
    steps.start_campaign(page, "Beowulf", steps.MONGOOSE)
    steps.paste_crew(page, CREW)
    expect(page.locator(".tally")).to_have_text("13 fit")

    steps.ask(page, "Route…", "Save", {"Ports": "Regina, Efate, Alell, Regina"})
    expect(page.get_by_label("To", exact=True)).to_have_attribute("placeholder", "Efate")

    steps.type_dice(page, Dex=3, Jamison=3, Mara=3, Suun=(12, None, 7, 6), Pim=(10, 2, 7, 1))
    steps.type_dice(page, "void", Suun=1, Pim=1)
    press(page, "Execute and arrive")
    steps.choose_dice(page, "App rolls")
    story = page.locator("#read-aloud")
    expect_words(story, "Into jump", "Suun", "about two days", "Pim", "Out, at Efate")
    expect(story.locator("b", has_text="Suun").first).to_be_visible()
    expect(story.locator(".aside", has_text="Pim").first).to_be_visible()

    plot = page.locator(".plot", has_text="Suun").first
    kept = plot.locator("[name=text]").input_value()
    with steps.changing(page):
        plot.get_by_role("button", name="Keep").click()
    steps.pass_time(page, "5d")
    steps.act(page, "Dex", "Impose a bout", "Impose", {"Severity": "2 Dizziness", "For": "3 h"})
    press(page, "Until Dex is well")
    expect_words(row(page, "Dex"), "Fit")
    for _ in range(2):
        steps.ask(page, "Port call", "Make the port call")
        press(page, "Execute and arrive")
    expect(page.locator(".ship-header")).to_contain_text("At Regina, after jump 3")

    phone = devices(steps.players_link(page, server), PHONE)
    steps.play_as(phone, "Suun")
    steps.go_to(phone, "My timeline")
    expect(phone.get_by_role("img", name=re.compile("Jump 1, Entry: Unconscious"))).to_be_attached()
    expect(phone.locator(".latest")).to_be_in_viewport()
    expect(phone.locator(".latest")).to_contain_text(re.compile("in 10 jumps|hardly falling"))

    sql(server.file, "UPDATE campaigns_campaign SET played_at = '2020-01-01 00:00:00'")
    page.reload()
    expect(page.locator("#last-time")).to_be_visible()
    expect(steps.for_your_eyes(page)).to_contain_text(kept)


def test_an_open_table_that_carries_on_by_post(open_dashboard, devices, server):
    page = open_dashboard(*((name, 7, "") for name in FOURTEEN))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen = devices(steps.table_screen_link(page, server), TELEVISION)

    def post():
        page.get_by_role("link", name="Copy for chat").click()
        expect(page.locator("#read-aloud")).to_contain_text("Copied ✓")
        text = page.evaluate("navigator.clipboard.readText()")
        page.reload()
        return text

    steps.say_who_is_here(page, FOURTEEN[:5])
    expect(page.locator("#board .person")).to_have_count(5)
    expect(screen.locator(".cards > li")).to_have_count(5)
    steps.type_dice(page, Abe=12, Bel=3, Cy=3, Di=3, Ed=3)
    steps.type_dice(page, "void", **dict.fromkeys(FOURTEEN[:5], 1))
    press(page, "Execute jump")
    steps.choose_dice(page, "App rolls")

    tonight = [*FOURTEEN[5:9], "Ola"]
    steps.add_character(page, {"Name": "Ola", "END": 8})
    steps.say_who_is_here(page, tonight)
    expect(page.locator("#board .person")).to_have_count(6)
    expect_words(row(page, "Abe"), "away", "Unconscious", "100 h")
    expect(screen.locator(".cards h2, .cards h3")).to_have_text(tonight)

    steps.use_table_dice(page)
    asking = post()
    assert "**Fay**: Jump sickness, 7 or less on 2D" in asking
    assert "Abe" not in asking
    for dice in ({"Fay": (9, 2, 8, 6)}, {"Gus": 4, "Hal": 5}, {"Ida": 6, "Ola": 7}):
        steps.type_dice(page, **dice)
        expect(page.locator("#typed-dice")).to_contain_text(next(iter(dice)))
        page.goto("/")
        page.goto("/c/1/")
    press(page, "Exit jump")
    steps.choose_dice(page, "App rolls")
    assert "**Fay**: Minor seizure (Out of action), 60 h left" in post()

    steps.pass_time(page, "2d")
    with steps.changing(page):
        steps.open_row(page, "Fay").get_by_role("button", name="Halve the time").click()
    assert "**Fay**: Minor seizure (Out of action), 6 h left" in post()
