"""A laptop and three phones, with the players rolling their own dice."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import roll_card, tap, type_totals
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser


def headlines(phone, name):
    expect(roll_card(phone, name)).to_contain_text("against")
    return roll_card(phone, name).locator(".headline").all_inner_texts()


@pytest.mark.core
def test_an_evening_of_rolling_by_phone(dashboard, devices, server):
    laptop = dashboard
    for name in ("Yan", "Ilse"):
        steps.add_character(laptop, {"Name": name, "END": 7})
    link = steps.players_link(laptop, server)
    kiera, oskar, yan = phones = [devices(link, PHONE) for _ in range(3)]
    for phone, name in zip(phones, ("Kiera", "Oskar", "Yan"), strict=True):
        steps.play_as(phone, name)
    steps.press_option(laptop, "Phones")
    steps.press(laptop, "Ask the players to roll")

    # Kiera rolls, Oskar types, Yan never answers, and the referee types for Ilse.
    steps.expect_words(roll_card(kiera, "Kiera"), "Roll 7 or less on 2D", "58% to pass")
    tap(kiera, "Kiera")
    rolled = headlines(kiera, "Kiera")
    type_totals(oskar, "Oskar", {"Jump sickness check": 11, "Void check": 5})
    steps.expect_words(steps.row(laptop, "Oskar"), "11 typed failed by 2")
    steps.expect_words(steps.phone_row(yan, "Oskar"), "typed 11, failed")
    steps.expect_words(steps.phone_row(oskar, "Yan"), "waiting")

    devices.tolerated += [
        "ERR_CONNECTION_REFUSED",
        "ERR_INCOMPLETE_CHUNKED",
        "ERR_CONNECTION_RESET",
    ]
    server.kill()
    server.start()
    kiera.reload()
    assert headlines(kiera, "Kiera") == rolled
    type_totals(oskar, "Oskar", {"Severity": 1, "Length": 7, "Unit of length": 5})
    steps.expect_words(roll_card(oskar, "Oskar"), "Dizziness for 5 h")
    steps.expect_words(steps.row(laptop, "Oskar"), "severity 1 typed")
    steps.expect_words(laptop.locator("#request"), "2 of 4 have rolled")
    steps.die_box(laptop, "Ilse").fill("4")
    steps.press(laptop, "Execute jump")
    steps.expect_words(oskar.get_by_role("region", name="Your character"), "Dizziness", "5 h left")
    expect(roll_card(yan, "Yan")).to_have_count(0)
    # The closed row would show only her Void check, if that alone made her ill.
    total = rolled[0].split()[0]
    steps.expect_words(steps.open_row(laptop, "Kiera"), "rolled by phone", f"{total} against END 7")
    steps.close_row(laptop, "Kiera")

    steps.press(laptop, "Ask the players for a mid-jump check")
    tap(yan, "Yan")
    steps.expect_words(laptop.locator("#request"), "1 of 4 have rolled")
    laptop.get_by_text("Discard dice").click()
    steps.press(laptop, "All, and cancel the request")
    for phone in phones:
        expect(phone.locator("#request-notice")).to_have_text("The referee cancelled that roll.")

    # Under a hold, Yan rolls for Ilse too.
    steps.press_option(laptop, "Keep results from players until I reveal them")
    steps.press(laptop, "Ask the players to roll")
    steps.stand_in_for(yan, "Ilse")
    type_totals(yan, "Ilse", {"Jump sickness check": 12})
    steps.expect_words(roll_card(yan, "Ilse"), "Unconscious for 100 h")
    steps.expect_words(steps.phone_row(kiera, "Ilse"), "has rolled")
    steps.expect_words(laptop.locator("#request"), "1 of 4 have rolled")
    steps.press(laptop, "Exit jump")
    steps.expect_words(steps.row(laptop, "Kiera"), "rolled by Jumpsick")
    # The phones stay as they were, but it is too late to roll.
    kiera.reload()
    steps.expect_words(kiera.locator("#rolls"), "It is too late to roll for this check.")
    steps.expect_words(steps.phone_row(kiera, "Ilse"), "has rolled")
    steps.expect_words(kiera.locator(".whereabouts"), "In jump 1")
    steps.press(laptop, "Reveal")
    steps.expect_words(steps.phone_row(kiera, "Ilse"), "Unconscious, 100 h")
    expect(roll_card(kiera, "Kiera")).to_have_count(0)
