"""A squadron, the hold and the players' dice, where they meet."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import expect_words, press, roll_card, row, type_totals
from tests.support import games
from tests.support.chromium import PHONE

pytestmark = pytest.mark.browser

PASS = {"Jump sickness check": 3}


@pytest.fixture
def three_ships(devices, server):
    page = devices(server.load(games.three_ships).signin_link, base_url=server.url)
    page.goto("/c/1/")
    steps.go_to_ship(page, "Far Horizon")
    return page


@pytest.fixture
def phone_of(three_ships, devices, server):
    def phone(name):
        page = devices(steps.players_link(three_ships, server), PHONE)
        steps.play_as(page, name)
        return page

    return phone


def own_card(phone):
    return phone.get_by_role("region", name="Your character")


def expect_whereabouts(phones, words):
    for phone in phones:
        expect(phone.locator(".masthead .whereabouts")).to_have_text(words)


def test_three_ships_fly_four_ports(three_ships, phone_of):
    page = three_ships
    header, tabs = page.locator(".ship-header"), page.locator("nav.ships a")
    kiera, oskar = phones = [phone_of("Kiera"), phone_of("Oskar")]
    route = {"The ports ahead": "Regina, Efate, Alell, Uakye, Boughene"}
    steps.ask(page, "Route…", "Save", route)
    expect(tabs).to_have_count(3)
    steps.join_ships(page, "Little Tern", "Auk")
    expect_words(header, "Far Horizon’s squadron", "3 ships", "Efate", "Alell", "Boughene")
    expect(tabs).to_have_count(0)
    expect_words(row(page, "Yan"), "Auk")

    # To Efate. Undoing the first jump leaves the squadron whole.
    press(page, "Execute jump")
    expect_whereabouts(phones, "In jump 1, Regina → Efate")
    press(page, "Undo")
    expect_whereabouts(phones, "At Regina")
    expect_words(header, "3 ships")
    steps.type_dice(page, Kiera=3, Oskar=3, Yan=3)
    press(page, "Execute jump")
    steps.type_dice(page, Kiera=3, Oskar=3, Yan=3)
    press(page, "Exit jump at Efate")
    expect_whereabouts(phones, "At Efate, after jump 1")
    page.get_by_role("link", name="Port call").click()
    expect_words(page.locator("dialog[open]"), "Far Horizon, Little Tern and Auk, at Efate")
    steps.answer(page, "Make the port call")
    for screen in (page, *phones):
        expect(screen.locator(".clock")).to_contain_text("015-1105")

    # To Alell, under a hold. Kiera's phone rolls for Yan too.
    steps.press_option(page, "Phones")
    steps.press_option(page, "Keep results from players until I reveal them")
    press(page, "Ask the players to roll")
    type_totals(kiera, "Kiera", PASS)
    expect_words(roll_card(kiera, "Kiera"), "passed")
    steps.stand_in_for(kiera, "Yan")
    type_totals(kiera, "Yan", PASS)
    type_totals(oskar, "Oskar", {"Jump sickness check": 12})
    expect_words(page.locator("#request"), "3 of 3 have rolled")
    expect_words(steps.phone_row(kiera, "Oskar"), "has rolled")
    press(page, "Execute jump")
    expect_words(row(page, "Oskar"), "Unconscious", "100 h")
    expect_words(row(page, "Yan"), "typed by Kiera’s player")
    page.reload()
    expect_words(page.locator(".hold"), "Results are held")
    kiera.reload()
    expect_whereabouts(phones, "At Efate, after jump 1")
    expect(steps.phone_row(kiera, "Oskar")).not_to_contain_text("Unconscious")
    press(page, "Reveal")
    expect_whereabouts(phones, "In jump 2, Efate → Alell")
    expect_words(own_card(oskar), "Unconscious", "100 h left")
    expect_words(steps.phone_row(kiera, "Oskar"), "Unconscious")

    # Oskar's die is discarded and rolled again. Yan does not answer.
    press(page, "Ask the players to roll")
    type_totals(oskar, "Oskar", {"Jump sickness check": 12})
    type_totals(kiera, "Kiera", PASS)
    expect_words(page.locator("#request"), "2 of 3 have rolled")
    page.get_by_text("Discard dice").click()
    press(page, "Discard Oskar’s dice")
    expect_words(page.locator("#request"), "1 of 3 have rolled")
    expect_words(roll_card(oskar, "Oskar"), "Roll 9 or less")
    type_totals(oskar, "Oskar", {"Jump sickness check": 4})
    expect_words(page.locator("#request"), "2 of 3 have rolled")
    press(page, "Exit jump at Alell")
    expect_whereabouts(phones, "At Alell, after jump 2")
    expect_words(row(page, "Oskar"), "Fit", "4")
    expect_words(row(page, "Yan"), "rolled by Jumpsick")
    steps.press_option(page, "App rolls")

    # To Uakye. A parting that is undone leaves all three to exit together.
    press(page, "Execute jump")
    steps.part_ship(page, "Little Tern")
    expect(tabs).to_have_count(2)
    press(page, "Undo")
    expect(tabs).to_have_count(0)
    press(page, "Exit jump at Uakye")
    expect_whereabouts(phones, "At Uakye, after jump 3")

    # To Boughene. Little Tern stays behind, with a copy of the route.
    steps.part_ship(page, "Little Tern")
    expect_words(header, "2 ships")
    expect(row(page, "Oskar")).to_have_count(0)
    press(page, "Execute and arrive")
    expect_whereabouts([kiera], "At Boughene, after jump 4")
    expect_whereabouts([oskar], "At Uakye, after jump 3")
    press(page, "Undo all of jump 4")
    expect_whereabouts(phones, "At Uakye, after jump 3")
    press(page, "Redo")
    expect_whereabouts([kiera], "At Boughene, after jump 4")
    steps.go_to(page, "Timelines")
    expect_words(page.locator("#picture"), "Kiera", "Yan")
    expect(page.locator("#picture")).not_to_contain_text("Oskar")
    steps.go_to(page, "Dashboard")
    steps.go_to_ship(page, "Little Tern")
    expect_words(page.locator(".ports"), "Uakye", "Boughene")
    expect(page.get_by_label("To", exact=True)).to_have_attribute("placeholder", "Boughene")


def test_one_click_drops_the_ports_that_were_passed_over(dashboard):
    page = dashboard
    route = {"The ports ahead": "Regina, Efate, Alell, Uakye"}
    steps.ask(page, "Route…", "Save", route)
    destination = page.get_by_label("To", exact=True)
    destination.fill("Alell")
    press(page, "Execute and arrive")
    expect(destination).to_have_attribute("placeholder", "Efate")
    press(page, "Drop Efate from the route")
    expect(destination).to_have_attribute("placeholder", "Uakye")
    expect(page.locator(".ports")).not_to_contain_text("Efate")


def test_typed_dice_survive_a_visit_to_another_ship(three_ships):
    page = three_ships
    steps.type_dice(page, Kiera=(11, 3))
    steps.go_to_ship(page, "Little Tern")
    steps.type_dice(page, Oskar=4)
    steps.go_to_ship(page, "Far Horizon")
    expect(steps.die_box(page, "Kiera")).to_have_value("11")
    expect(steps.die_box(page, "Kiera", "Severity")).to_have_value("3")
    expect_words(row(page, "Kiera"), "failed by 4")
    press(page, "Execute jump")
    expect_words(row(page, "Kiera"), "Major seizure", "11 v END 7")

    # They were for that check alone, and the other ship's are still waiting.
    steps.go_to_ship(page, "Little Tern")
    expect(steps.die_box(page, "Oskar")).to_have_value("4")
    steps.go_to_ship(page, "Far Horizon")
    steps.use_table_dice(page)
    expect(steps.die_box(page, "Kiera")).to_have_value("")


def test_after_a_failed_roll_the_focus_is_on_the_next_button(three_ships, phone_of):
    kiera = phone_of("Kiera")
    steps.press_option(three_ships, "Phones")
    press(three_ships, "Ask the players to roll")
    card = roll_card(kiera, "Kiera")
    steps.fill(card, {"Jump sickness check": 10})
    kiera.keyboard.press("Enter")
    # The front page is pushed again too, and that must not take the focus away.
    expect_words(three_ships.locator("#request"), "1 of 1 have rolled")
    expect(card.get_by_role("button", name="How bad, and how long?")).to_be_focused()
    kiera.keyboard.press("Enter")
    expect(card.get_by_text("Now it is over to the referee.")).to_be_focused()


def test_the_focus_moves_on_when_the_push_arrives_before_the_taps_answer(three_ships, phone_of):
    def lose_the_taps_answer(route):
        if route.request.method == "POST":
            route.fetch()
        else:
            route.continue_()

    kiera = phone_of("Kiera")
    steps.press_option(three_ships, "Phones")
    press(three_ships, "Ask the players to roll")
    card = roll_card(kiera, "Kiera")
    steps.fill(card, {"Jump sickness check": 10})
    kiera.route("**/roll/?*", lose_the_taps_answer)
    kiera.keyboard.press("Enter")
    expect(card.get_by_role("button", name="How bad, and how long?")).to_be_focused()
    kiera.unroute_all(behavior="ignoreErrors")


def test_under_a_hold_a_players_dice_stay_on_their_card_until_reveal(three_ships, phone_of):
    page = three_ships
    kiera = phone_of("Kiera")
    card, alert = roll_card(kiera, "Kiera"), kiera.locator("#news")
    steps.press_option(page, "Phones")
    steps.press_option(page, "Keep results from players until I reveal them")
    press(page, "Ask the players to roll")
    type_totals(kiera, "Kiera", {"Jump sickness check": 12})
    expect_words(card, "12", "Unconscious for 100 h")
    expect_words(page.locator("#request"), "1 of 1 have rolled")
    press(page, "Execute jump")

    # A new name reaches the phones at once, so it shows that this one is up to date.
    steps.ask_of_ship(page, "Edit Far Horizon’s name", "Save", {"Name": "Near Horizon"})
    expect(kiera.get_by_role("heading", level=1)).to_have_text("Near Horizon")
    expect(alert).to_be_hidden()
    expect_words(card, "12", "Unconscious for 100 h")
    kiera.reload()
    expect_words(card, "12", "Unconscious for 100 h")
    expect(own_card(kiera)).to_have_count(0)
    expect(alert).to_be_hidden()

    press(page, "Reveal")
    expect(card).to_have_count(0)
    expect_words(own_card(kiera), "Unconscious", "100 h left")
    expect(alert).to_be_visible()
    expect_words(alert, "Kiera", "Unconscious")
