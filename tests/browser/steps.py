"""What a referee does in the browser, by the words on the screen."""

import io
from contextlib import contextmanager

from playwright.sync_api import expect
from pypdf import PdfReader


@contextmanager
def changing(page):
    """Wait until the page shows the outcome."""
    stamp = page.get_attribute("#page", "data-stamp")
    yield
    expect(page.locator("#page")).not_to_have_attribute("data-stamp", stamp)


def press(page, name):
    with changing(page):
        page.get_by_role("button", name=name).first.click()


def fill(within, values):
    for label, value in values.items():
        field = within.get_by_label(label).first
        field.wait_for(state="attached")
        if not field.is_visible():
            field.locator("xpath=ancestor::details/summary").click()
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


def act(page, name, choice, button, values=None):
    page.get_by_role("link", name=f"Act on {name}").click()
    page.locator("dialog[open]").get_by_role("link", name=choice).click()
    answer(page, button, values)


def start_campaign(page, ship, game, sickness="Both"):
    fill(page, {"Campaign name": "The Long Haul", "Ship": ship, "Game": game})
    if sickness != "Both":
        page.get_by_label(sickness, exact=True).check()
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.get_by_role("heading", name=ship)).to_be_visible()


def paste_crew(page, text):
    page.get_by_label("Paste the crew").fill(text)
    page.get_by_role("button", name="Preview").click()
    answer(page, "Add them")


def set_rules(page, values):
    page.get_by_role("link", name="Rules", exact=True).click()
    fill(page, values)
    page.get_by_role("button", name="Save the rules").click()
    expect(page.locator("#panel")).to_be_visible()


def type_dice(page, track="jump", **by_name):
    """Kiera=11 is her check; a tuple adds the other dice, in the order of the columns."""
    if page.locator("#dice[open]").count() == 0:
        page.get_by_text("Physical dice, modifiers").click()
    expect(page.locator("#sheet input:focus")).to_have_count(1)
    columns = {
        "jump": ("check", "severity", "duration", "unit"),
        "void": ("check", "penalty", "hours"),
    }
    for name, totals in by_name.items():
        for column, total in zip(
            columns[track], totals if isinstance(totals, tuple) else [totals], strict=False
        ):
            page.get_by_label(f"{name.replace('_', ' ')}: {track} {column}").fill(str(total))


def pass_time(page, span):
    page.get_by_label("A span of time").fill(span)
    press(page, "Pass this time")


def row(page, name):
    return page.locator(".crew tr", has=page.get_by_role("link", name=name, exact=True))


def result(page, name):
    return page.locator(".verdicts li", has=page.get_by_text(name, exact=True)).first


def players_link(page, server):
    tab = page.context.new_page()
    tab.goto(page.get_by_role("link", name="Players").get_attribute("href"))
    link = tab.get_by_role("link", name="View as player").get_attribute("href")
    tab.close()
    return server.url + link


def printed(page, paper="A4"):
    """The text of each printed page."""
    pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return [" ".join(each.extract_text().split()) for each in pages]
