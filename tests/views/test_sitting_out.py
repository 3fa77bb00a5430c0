"""Those who are away or in a low berth take one line, unless they are ill."""

import pytest

from campaigns.actions import crew
from campaigns.actions.crew import Newcomer
from tests.support import board
from tests.support.tables import bout, words

LINE = "Abe and Oskar are away, and Lem is in a low berth"


@pytest.fixture
def open_table(table):
    table.add(Newcomer("Abe", 7), Newcomer("Fay", 7), Newcomer("Ida", 7))
    table.add(Newcomer("Unit", 7, station="Pilot", exempt="robot"))
    table.enter(Fay=bout(2, 5))
    table.add(Newcomer("Lem", 7, exempt="low berth"))
    table.do(crew.say_who_is_here, [], [table.person(name) for name in ("Abe", "Fay", "Oskar")])
    table.do(crew.move, [table.person("Ida")], None)
    return table


def with_a_row(table, page):
    return {person.name for person in table.state.people.values() if person.uid in board.rows(page)}


def test_the_board_folds_them_but_not_the_ill_or_the_immune(open_table, referee):
    page = referee.get(open_table.url)
    assert with_a_row(open_table, page.text) == {"Kiera", "Fay", "Unit"}
    assert "Sitting out 3 aboard Oskar and Abe are away, and Lem is in a low berth" in words(page)
    opened = referee.get(open_table.url, {"open": "sitting-out"})
    assert with_a_row(open_table, opened.text) == {"Kiera", "Fay", "Unit", "Abe", "Oskar", "Lem"}


def test_phones_fold_them_too(open_table, client):
    page = client.get(open_table.link)
    assert f"3 sitting out {LINE}" in words(page)
    assert f'id="row-{open_table.person("Abe").uid}"' not in page.text
    assert f'id="row-{open_table.person("Fay").uid}"' in page.text


def test_the_table_screen_has_no_card_for_them_or_for_anyone_ashore(open_table, client):
    page = client.get(open_table.link + "screen/").text
    cards = board.text_of(page.partition('aria-label="The party"')[2].partition("</ul>")[0])
    names = ("Kiera", "Oskar", "Abe", "Fay", "Ida", "Unit", "Lem")
    assert [name for name in names if name in cards] == ["Kiera", "Unit"]
    assert "4 more of the party: 1 in a low berth, 3 away" in board.text_of(page)
