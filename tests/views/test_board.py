"""The board's rows, and what they open to."""

import html
import re
from dataclasses import replace

import pytest

from campaigns.actions import bouts, campaigns, clock, crew, jumps, routes
from campaigns.actions.crew import Newcomer
from tests.support import board
from tests.support.tables import Table, bout, words

HOUR = 3600
VOID_SICK = {"check": 90, "severity": 17, "duration": 4}


def row(table, referee, name, **query):
    page = referee.get(table.url, query).text
    return board.rows(page)[table.person(name).uid].text


def names(table, referee, **query):
    by_uid = {person.uid: person.name for person in table.state.people.values()}
    return [by_uid[uid] for uid in board.rows(referee.get(table.url, query).text)]


def test_a_row_says_whether_they_can_act_at_what_penalty_and_for_how_long(table, referee):
    table.enter(Kiera=bout(2, 5), Oskar=bout(3, 2, check=10), void={"Kiera": VOID_SICK})
    table.do(clock.advance, 600)
    assert row(table, referee, "Kiera") == (
        "Kiera DM −3 in all · Player character 2 DM −1 to tasks Dizziness 4 h 50 min left "
        "V DM −2 to skills and abilities Void sickness, −17% 3 h 50 min left "
        "8 v END 7 90 v 76 Void score 75 ▼1 Treat ⋯"
    )
    assert "3 Out of action Minor seizure 1 h 50 min left" in row(table, referee, "Oskar")


@pytest.mark.parametrize(("game", "effect"), [("classic", "DM −2"), ("tne", "DM −4")])
def test_a_long_bout_of_vomiting_needs_a_drip(owner, referee, game, effect):
    table = Table.start(owner, game).with_crew(Kiera=7, Oskar=7)
    table.do(bouts.impose, table.person("Kiera"), "jump", 4, 24 * HOUR)
    table.do(bouts.impose, table.person("Oskar"), "jump", 4, 23 * HOUR)
    table.do(clock.advance, 10 * HOUR)
    assert f"{effect} to tasks Vomiting, needs a drip 14 h" in row(table, referee, "Kiera")
    assert "drip" not in row(table, referee, "Oskar")


def test_someone_who_recovered_says_what_they_had_until_the_next_check(table, referee):
    table.enter(Kiera=bout(3, 2))
    table.do(clock.advance, 3 * HOUR)
    assert "Fit had a minor seizure for 2 h" in row(table, referee, "Kiera")
    table.leave(Oskar=bout(1, 1, check=10))
    for _ in range(3):
        table.do(clock.advance, HOUR)
    assert "had" not in row(table, referee, "Kiera")
    assert "Fit had a headache for 1 h" in row(table, referee, "Oskar")


def test_after_a_whole_jump_the_board_accounts_for_both_checks(table, referee):
    table.rng.randrange = lambda sides: 1  # Every rolled die shows a 2.
    given = table.sheet(Kiera={"check": 12})
    table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(), given)
    assert "Fit was unconscious for 100 h 12, critical Void score" in row(table, referee, "Kiera")
    opened = row(table, referee, "Kiera", row=table.person("Kiera").uid)
    assert "Entry 12 against END 7, critical failure" in opened
    assert "Exit 4 against END 7, passed" in opened
    menu = referee.get(f"{table.url}crew/{table.person('Kiera').uid}/menu/")
    assert "Change entry result Change exit result" in words(menu)


def test_a_bout_of_no_length_puts_nobody_out_of_action(table, referee):
    table.enter(Kiera=bout(5, 0))
    assert board.tally(referee.get(table.url).text) == {"fit": 2}
    assert "had a major seizure for a moment" in row(table, referee, "Kiera")


def test_a_treated_bout_shows_as_it_is_now(table, referee):
    table.enter(Kiera={"check": 12})
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    assert "1 Fit Headache 100 h left 12, critical" in row(table, referee, "Kiera")
    assert board.tally(referee.get(table.url).text) == {"fit": 2}


def test_the_party_and_the_cast_are_listed_and_the_crowd_opens_worst_first(table, referee):
    table.add(*(Newcomer(f"Pilgrim {n:02}", 7, "passenger") for n in range(70)))
    table.add(
        Newcomer("Drax", 7, "passenger", plot="antagonist"),
        Newcomer("Wren", 7, "passenger", hidden=True),
        Newcomer("Bard", 7, "passenger", starred=True),
        Newcomer("Cook", 7, "crew"),
        Newcomer("Sayle", 7, "passenger", exempt="low berth"),
    )
    table.enter(**{"Pilgrim 68": bout(4, 5), "Pilgrim 69": bout(3, 5), "Oskar": {"check": 12}})
    named = ["Kiera", "Oskar", "Cook", "Drax", "Wren", "Bard"]
    assert names(table, referee) == named
    summary = "71 aboard 1 out of action, 1 impaired, 68 fit, 1 in a low berth"
    assert summary in words(referee.get(table.url))
    opened = names(table, referee, open="passengers")
    assert opened[:9] == [*named, "Pilgrim 69", "Pilgrim 68", "Pilgrim 00"]
    assert names(table, referee, open="passengers", page=3)[-1] == "Sayle"
    assert names(table, referee, open="passengers", q="grim 42") == [*named, "Pilgrim 42"]


def test_a_large_crew_folds(table, referee):
    table.add(*(Newcomer(f"Marine {n}", 7, "crew") for n in range(7)))
    assert names(table, referee) == ["Kiera", "Oskar"]
    assert len(names(table, referee, open="crew")) == 9


def test_rolled_dice_show_their_faces_and_typed_totals_none(owner, referee):
    table = Table.start(owner, "t5", void_sickness=False)
    table.add(Newcomer("Hoolu", 11, dice_count=3))
    table.rng.randrange = lambda sides: 3
    table.do(jumps.execute, table.ship())
    assert referee.get(table.url).text.count('"die die-4"') == 3
    assert (
        "Entry 12 against C3 11, failed by 1 Severity → level 4 Length − 2 = 6 Unit → 6 × 10 min"
    ) in row(table, referee, "Hoolu", row=table.person("Hoolu").uid)
    table.do(clock.advance, HOUR)
    table.adjust(Hoolu={"check": 9})
    assert "die-" not in referee.get(table.url).text


def test_a_low_score_looks_low(table, referee):
    table.add(Newcomer("Rusk", 7, void_score=49), Newcomer("Zik", 7, void_score=24))
    page = referee.get(table.url).text
    assert [page.count(f'"void-score {band}"') for band in ("", "low", "very-low")] == [2, 1, 1]


def test_startling_odds_are_shown_for_the_party_and_not_for_passengers(owner, referee):
    table = Table.start(owner, "t5")
    table.add(Newcomer("Tik", 4, dice_count=1), Newcomer("Tok", 4, "passenger", dice_count=1))
    assert "coma on one check in 6" in row(table, referee, "Tik")
    assert "coma" not in row(table, referee, "Tok", open="passengers")


def test_the_tabs_mark_the_ship_that_is_due_and_the_stopped_clock_links_to_it(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Oskar")], table.ship(1))
    table.enter(ship=1, hours=10)
    table.do(clock.advance, 20 * HOUR)
    page = referee.get(table.url, {"ship": table.ship().uid})
    assert "Far Horizon in port Little Tern exit due now" in words(page)
    assert f'?ship={table.ship(1).uid}">Little Tern is due to leave jump</a>' in page.text


def test_no_exit_check_is_promised_when_checks_are_at_entry_only(table, referee):
    table.do(campaigns.change_rules, replace(table.state.rules, checks_at="entry"))
    table.enter()
    page = words(referee.get(table.url))
    assert "In jump 1 Mid-jump check Misjump… Exit jump" in page
    assert "Next check" not in page


def test_a_cure_is_as_plain_as_a_failure(table, referee):
    table.enter(Kiera=bout(3, 9))
    table.do(clock.advance, HOUR)
    table.adjust(Kiera={"check": 2})
    assert "Cured had a minor seizure for 1 h 2, critical" in row(table, referee, "Kiera")


def test_a_running_bout_has_a_bar_of_the_share_left_and_a_finished_one_none(table, referee):
    table.enter(Kiera=bout(2, 4), Oskar=bout(2, 1, check=10))
    table.do(clock.advance, 3 * HOUR)
    assert re.findall(r"--left: (\d+)", referee.get(table.url).text) == ["25"]


def test_emile_is_sorted_with_the_es(table, referee, client):
    table.with_crew(Zoe=7, Émile=7, Fay=7, Ed=7)
    for page in (referee.get(table.url + "crew/", {"sort": "name"}), client.get(table.link)):
        found = re.findall(r"\b(?:Zoe|Émile|Fay|Ed)\b", words(page))
        assert list(dict.fromkeys(found)) == ["Ed", "Émile", "Fay", "Zoe"]


def test_the_strip_shows_fewer_ports_when_their_names_are_long(table, referee):
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye", "Roup", "Yori"])
    assert "Efate Alell Uakye Roup 1 more Route…" in words(referee.get(table.url))
    table.do(
        routes.plan, table.ship(), ["Efate", "Alell Highport Orbital", "Uakye Station", "Roup"]
    )
    assert "Efate Alell Highport Orbital 2 more Route…" in words(referee.get(table.url))


def row_markup(table, referee, name):
    row = rf'<li id="row-{table.person(name).uid}".*?</li>'
    return re.search(row, referee.get(table.url).text, re.DOTALL)[0]


def test_dice_are_drawn_only_for_the_roll_that_made_someone_ill(table, referee):
    table.rng.randrange = lambda sides: 3  # Every rolled die shows a 4.
    table.do(jumps.execute, table.ship())
    assert 'aria-label="Rolled 4, 4"' in row_markup(table, referee, "Kiera")
    passed = row_markup(table, referee, "Oskar")
    assert "8 v END 9" in passed
    assert "Rolled" not in passed


def test_a_row_with_nothing_to_show_opens_the_menu_itself(table, referee):
    def opens():
        link = re.search(r'class="opener" href="([^"]+)"', row_markup(table, referee, "Kiera"))[1]
        return referee.get(html.unescape(link)).text

    assert '<h1 id="dialog-title">Kiera</h1>' in opens()
    table.enter()
    assert 'class="row-details"' in opens()
