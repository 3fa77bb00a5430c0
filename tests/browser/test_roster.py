"""The roster's preview, in the dialog."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps

TEXT = "Tam\n\nPassengers:\nWenna Tarrow\nUPP 68A975\nthe kid\n\nCrew:\n" + "".join(
    f"Hand {number}, 7\n" for number in range(30)
)


@pytest.fixture
def preview(dashboard):
    steps.add_people(dashboard, "Paste a list")
    dashboard.get_by_label("Paste the crew").fill(TEXT)
    dashboard.get_by_role("button", name="Preview").click()
    expect(dashboard.locator("#roster-count")).to_be_focused()
    return dashboard


def test_it_opens_at_the_count_and_asks_before_it_closes(preview):
    expect(preview.get_by_text("1 needs a look.")).to_be_in_viewport()
    expect(preview.locator("#dialog-title")).to_be_in_viewport()
    asked = []
    preview.on(
        "dialog", lambda box: (asked.append(box), box.accept() if asked[3:] else box.dismiss())
    )
    for _ in range(2):
        preview.keyboard.press("Escape")
        expect(preview.locator("#roster-preview")).to_be_visible()
    preview.get_by_role("button", name="Close", exact=True).click()
    expect(preview.locator("#roster-preview")).to_be_visible()
    preview.keyboard.press("Escape")
    expect(preview.locator("#dialog")).to_be_hidden()
    assert len(asked) == 4


@pytest.mark.core
def test_an_edit_ticks_its_row_and_empty_columns_wait_out_of_sight(preview):
    preview.locator("[name=stat-0]").fill("6")
    expect(preview.get_by_label("Add Tam")).to_be_checked()
    expect(preview.locator("#roster-count")).to_contain_text("32 of 32 ticked")
    station = preview.locator("[name=station-0]")
    expect(station).to_be_hidden()
    preview.get_by_label("Show the empty columns").check()
    station.fill("Cook")
    preview.keyboard.press("Enter")
    expect(preview.locator("#dialog")).to_be_hidden()
    preview.get_by_role("link", name="Crew", exact=True).click()
    expect(preview.get_by_role("row", name="Tam")).to_contain_text("Cook")
