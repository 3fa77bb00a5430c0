"""What a referee and the players do in the browser, by the words on the screen."""

import io
import re
from contextlib import contextmanager

from playwright.sync_api import expect
from pypdf import PdfReader

MONGOOSE = "Mongoose Traveller or Cepheus Engine"
TELEVISION = {"width": 1920, "height": 1080}
# Only an action changes a stamp's first twelve characters. Taps and typing change the rest.
HAS_CHANGED = """(old) => {
    const stamp = document.getElementById("page")?.getAttribute("data-stamp");
    return stamp && stamp.slice(0, 12) !== old.slice(0, 12);
}"""
DICE = {
    "jump": ("Jump sickness check", "Severity", "Length", "Unit of length"),
    "void": ("Void check", "Void penalty", "Void hours"),
}


@contextmanager
def changing(page):
    """Wait until the page shows the outcome."""
    stamp = page.get_attribute("#page", "data-stamp")
    yield
    # Not `expect`, which looks less and less often.
    page.wait_for_function(HAS_CHANGED, arg=stamp)


def press(page, name):
    with changing(page):
        page.get_by_role("button", name=name).first.click()


def flip(page, name):
    with changing(page):
        page.get_by_role("switch", name=name).click()


def fill(within, values):
    for label, value in values.items():
        field = within.get_by_label(label).first
        field.wait_for(state="attached")
        if within.get_by_label(label, exact=True).count():
            field = within.get_by_label(label, exact=True).first
        if not field.is_visible():
            field.locator("xpath=ancestor::details[1]/summary").click()
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("node => node.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def answer(page, button, values=None):
    """Fill in the open dialog, and send it."""
    dialog = page.locator("dialog[open]")
    send = dialog.get_by_role("button", name=button).first
    send.wait_for()
    fill(dialog, values or {})
    with changing(page):
        send.click()


def ask(page, link, button, values=None):
    page.get_by_role("link", name=link).first.click()
    answer(page, button, values)


def go_to(page, section):
    """Follow a tab of the navigation."""
    navigation = page.get_by_role("navigation", name="Campaign")
    with page.expect_navigation():
        navigation.get_by_role("link", name=section).click()


def go_to_ship(page, name):
    with page.expect_navigation():
        page.get_by_role("navigation", name="Ships").get_by_role("link", name=name).click()


def ask_of_ship(page, link, button, values=None):
    """From the menu on the ship's name."""
    menu = page.locator("#ship-menu")
    if menu.get_attribute("open") is None:
        menu.locator("summary").click()
    ask(page, link, button, values)


def add_ship(page, name):
    ask_of_ship(page, "Add a ship", "Add", {"Name": name})


def join_ships(page, *names):
    ask_of_ship(page, "Join ships into a squadron", "Join", dict.fromkeys(names, True))


def part_ship(page, name):
    ask_of_ship(page, "Part a ship from the squadron", "Part", {name: True})


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def delay_answers(page, milliseconds):
    session = page.context.new_cdp_session(page)
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", {"latency": milliseconds, **conditions})


# The first page, and the pages beside the dashboard.


def start_campaign(page, ship, game, sickness="Both"):
    fill(page, {"Campaign name": "The Long Haul", "Ship": ship, "Game": game})
    if sickness != "Both":
        page.get_by_label(sickness, exact=True).check()
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.get_by_role("heading", name=ship)).to_be_visible()


def open_campaign(page, name):
    """Returns the address of its dashboard."""
    page.get_by_role("link", name=name).first.click()
    page.wait_for_selector("#panel")
    return page.url.partition("?")[0]


def download_campaign(page):
    page.get_by_role("link", name="Jumpsick", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    return download.value.path()


def restore_campaign(page, path):
    page.get_by_label("Campaign file").set_input_files(path)
    page.get_by_role("button", name="Restore").click()
    page.wait_for_selector("#panel")


def set_rules(page, values):
    go_to(page, "Rules")
    fill(page, values)
    page.get_by_role("button", name="Save the rules").click()
    expect(page.locator("#panel")).to_be_visible()


def players_link(page, server):
    """Read from the Players page without opening it, because a tab costs a process."""
    navigation = page.get_by_role("navigation", name="Campaign")
    address = navigation.get_by_role("link", name="Players").get_attribute("href")
    players = page.request.get(server.url + address).text()
    return server.url + re.search(r'href="(/p/\w+/)"', players)[1]


def expect_phones_connected(page, count):
    expect(page.get_by_role("heading", name=f"Phones connected: {count}")).to_be_visible()


def replace_players_link(page):
    go_to(page, "Players")
    ask(page, "Replace the link", "Replace the link")


def open_crew_menu(page):
    if page.locator("#crew-changes").get_attribute("open") is None:
        page.get_by_text("Change them").click()


def say_who_is_here(page, names):
    page.get_by_role("link", name="Who is here?").click()
    boxes = page.locator("dialog[open]").get_by_role("checkbox")
    boxes.first.wait_for()
    for box in boxes.all():
        box.uncheck()
    answer(page, "Save", dict.fromkeys(names, True))


def move_people(page, names, to):
    """Move several at once, and come back. `to` is "Ashore" or a ship's name."""
    dashboard = page.url
    go_to(page, "Crew")
    for name in names:
        page.get_by_label(f"Select {name}", exact=True).check()
    open_crew_menu(page)
    places = page.get_by_label("Where to move them")
    places.select_option(places.locator("option", has_text=to).get_attribute("value"))
    with changing(page):
        page.get_by_role("button", name="Move", exact=True).click()
    page.goto(dashboard)


def act_from_their_page(page, choice, button, values=None):
    page.get_by_role("link", name="Treat, edit or move").click()
    page.locator("dialog[open]").get_by_role("link", name=choice, exact=True).click()
    answer(page, button, values)


# Adding people.


def paste_crew(page, text):
    page.get_by_label("Paste the crew").fill(text)
    page.get_by_role("button", name="Preview").click()
    answer(page, "Add them")


def add_people(page, way):
    page.get_by_text("Add people").click()
    page.get_by_role("link", name=way).click()


def add_character(page, values):
    add_people(page, "Add one character")
    answer(page, "Add", values)


def generate_passengers(page, count):
    add_people(page, "Generate passengers")
    answer(page, "Generate", {"How many": count})


# The board.


def row(page, name):
    return page.locator("#board .person", has=page.get_by_role("link", name=name, exact=True))


def address_of(page, name):
    """Where their own page is."""
    return row(page, name).get_by_role("link", name=name, exact=True).get_attribute("href")


def open_their_page(page, name):
    row(page, name).get_by_role("link", name=name, exact=True).click()
    page.wait_for_selector("#timeline")


def _expand(link, wanted=True):
    state = str(wanted).lower()
    if link.get_attribute("aria-expanded") != state:
        link.click()
    expect(link).to_have_attribute("aria-expanded", state)


def _opener(page, name):
    return page.get_by_role("link", name=f"Details and actions for {name}", exact=True)


def open_row(page, name):
    """Returns what the row opens to: its dice and its actions."""
    _expand(_opener(page, name))
    return row(page, name).locator(".row-details")


def close_row(page, name):
    _expand(_opener(page, name), False)


def show_passengers(page, shown=True):
    """Returns the names of those who have a row."""
    group = page.get_by_role("region", name="Passengers")
    _expand(group.locator(".fold"), shown)
    return group.locator(".name a").all_inner_texts()


def act(page, name, choice, button, values=None):
    choose(page, name, choice)
    answer(page, button, values)


def choose(page, name, choice):
    """From their menu."""
    opener = row(page, name).locator(".opener")
    if opener.get_attribute("data-dialog") is None:
        opener = open_row(page, name).get_by_role("link", name="More…")
    opener.click()
    link = page.locator("dialog[open]").get_by_role("link", name=choice, exact=True)
    link.click()
    expect(link).to_have_count(0)


def change_result(page, name, values):
    open_row(page, name).get_by_role("link", name="Change result").click()
    answer(page, "Change result", values)


def news(page):
    """The latest item of "Read aloud"."""
    return page.get_by_role("region", name="Read aloud").get_by_role("listitem").last


def for_your_eyes(page):
    return page.get_by_role("region", name="For your eyes")


def expect_words(locator, *phrases):
    """Each phrase is there, in this order."""
    pattern = ".*".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in phrases)
    expect(locator).to_contain_text(re.compile(pattern, re.DOTALL))


# The jump panel and the clock.


def show_options(page, shown=True):
    """Returns the panel."""
    fold = page.locator("#panel .options")
    if (fold.get_attribute("open") is not None) != shown:
        fold.locator("summary").click()
    return page.locator("#panel")


def press_option(page, name):
    """Press one of the buttons under Options, and put them away."""
    show_options(page)
    press(page, name)
    show_options(page, False)


def choose_dice(page, name):
    """`name` is "App rolls" or "Real dice"."""
    choice = page.locator("#dice-choice a", has_text=name)
    if not choice.get_attribute("aria-current"):
        show_options(page)
        choice.click()
        expect(choice).to_have_attribute("aria-current", "true")
        show_options(page, False)


def use_table_dice(page):
    choose_dice(page, "Real dice")


def skip_ahead(page, values):
    show_options(page)
    ask(page, "Skip ahead", "Skip ahead", values)


def die_box(page, name, die="Jump sickness check"):
    return page.get_by_label(f"{name}: {die}", exact=True)


def type_dice(page, track="jump", **by_name):
    """Kiera=11 is her check; a tuple adds a failure's dice in their order, and None skips one."""
    use_table_dice(page)
    for name, totals in by_name.items():
        if not isinstance(totals, tuple):
            totals = (totals,)
        for die, total in zip(DICE[track], totals, strict=False):
            if total is not None:
                die_box(page, name.replace("_", " "), die).fill(str(total))


def type_modifier(page, sickness, way, amount):
    """In the open dialog. `way` is "easier" or "harder"."""
    control = page.locator("dialog[open]").get_by_label(sickness)
    control.and_(page.locator("select")).select_option(way)
    control.and_(page.locator("input")).fill(str(amount))


def modify(page, who, sickness, way, amount, values=None):
    """Add a modifier for "Everyone" or for one person. It is for the next check unless told."""
    show_options(page)
    page.locator("#panel").get_by_role("link", name="Make it easier or harder").click()
    type_modifier(page, sickness, way, amount)
    answer(page, "Save", {"For": who, **(values or {})})


def change_jump(page, hours, destination=None):
    values = {"Length": hours}
    if destination:
        values[re.compile(r"^\s*To\b")] = destination
    ask_of_ship(page, "Change the exit time", "Save", values)


def end_jump_with_no_checks(page):
    ask_of_ship(page, "End the jump with no checks", "End the jump")


def time_box(page):
    return page.get_by_label("Time to pass")


def pass_time(page, span):
    time_box(page).fill(span)
    with changing(page):
        time_box(page).press("Enter")


# A character's page, and the voyage.


def open_latest_jump(page):
    _expand(page.locator("#timeline a.column").last)


def open_lanes(page):
    """Those of the latest jump, by way of Timelines. Returns their address."""
    go_to(page, "Timelines")
    open_latest_jump(page)
    with page.expect_navigation():
        page.get_by_role("link", name="Everyone on this jump").click()
    return page.url


def open_voyage(page, hour):
    open_lanes(page)
    page.get_by_label("Who was awake at hour").fill(str(hour))
    page.get_by_role("button", name="Show").click()
    expect(page).to_have_url(re.compile(rf"\bat={hour}\b"))


# Phones.


def play_as(phone, name):
    """Answer "Who are you playing?". Returns the character's card."""
    phone.get_by_role("button", name=name).click()
    return phone.get_by_role("region", name="Your character")


def show_passengers_on_phone(phone):
    _expand(phone.get_by_role("link", name=re.compile(r"^\d+ passengers?")))


def phone_row(phone, name):
    return phone.locator("#places li", has_text=name)


def roll_card(phone, name):
    return phone.get_by_role("region", name=f"Roll for {name}")


def tap(phone, name, button="Roll"):
    roll_card(phone, name).get_by_role("button", name=button, exact=True).click()


def type_totals(phone, name, totals):
    fill(roll_card(phone, name), totals)
    tap(phone, name, "Send these totals")


def stand_in_for(phone, name):
    """Open an absent friend's card."""
    phone.get_by_text("Roll for an absent friend").click()
    phone.locator("#friends").get_by_text(name, exact=True).click()


# The table screen.


def table_screen_link(page, server):
    return server.url + page.locator("#table-screen").get_attribute("href")


def table_card(screen, name):
    heading = screen.get_by_role("heading", name=name, exact=True)
    return screen.get_by_role("listitem").filter(has=heading)


# The log, and paper.


def filter_log(page, values):
    fill(page.locator("#filters"), values)
    with page.expect_navigation():
        page.get_by_role("button", name="Show").click()


def open_printout(page, copy):
    """From the log. `copy` is "Referee’s copy" or "Players’ copy"."""
    for link in (copy, "Print"):
        with page.expect_navigation():
            page.get_by_role("link", name=link, exact=True).click()
    expect(page.locator(".paper > header")).to_contain_text(copy)


def printed(page, paper="A4"):
    """The text of each printed page."""
    pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return [" ".join(each.extract_text().split()) for each in pages]
