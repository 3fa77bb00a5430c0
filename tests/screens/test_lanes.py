"""A lane says in words what it draws: each bout, and each time not aboard or not checking."""

import pytest

from campaigns.actions import bouts, clock, crew
from campaigns.actions.crew import Newcomer
from campaigns.screens.board.paging import Search
from campaigns.screens.voyage.axis import fitted
from campaigns.screens.voyage.voyage import voyage
from campaigns.state.visibility import for_players, for_referee
from tests.support.tables import bout

HOUR = 3600


def whole(table, number=1, look=for_referee):
    return voyage(look(table.campaign), table.ship(), number, None, Search())


def labels(table, name, *arguments, **options):
    lanes = whole(table, *arguments, **options).lanes
    theirs = [line for lane in lanes if lane.visible.name == name for line in lane.lines]
    return [f"{line.name}, {line.when}" for line in theirs]


def test_the_axis_leaves_out_the_days_in_which_nothing_happened():
    axis = fitted(0, [(0, 5 * HOUR), (2 * HOUR, 2 * HOUR), (168 * HOUR, 173 * HOUR)])
    assert axis.stretches == [(0, 5), (168, 173)]
    assert [axis.place(hour * HOUR) for hour in (0, 5, 168, 173)] == [0, 44.64, 55.36, 100]
    assert axis.gaps == [(44.64, 55.36)]
    assert {0, 5, 168, 173} <= {hour for hour, _ in axis.ticks}


def test_a_bout_is_labelled_in_words_and_placed_in_true_time(table):
    table.enter(hours=100)
    table.do(clock.advance, 6 * HOUR)
    table.adjust(Kiera=bout(2, 5))
    table.leave()
    assert labels(table, "Kiera") == ["Dizziness, for 5 h, starting at hour 6"]
    assert whole(table).axis.stretches == [(6, 11)]
    assert labels(table, "Oskar") == []


@pytest.mark.parametrize(
    ("seconds", "began"), [(600, "10 min after entry"), (6 * HOUR + 300, "hour 6:05")]
)
def test_a_bout_may_begin_between_hours(table, seconds, began):
    table.enter()
    table.do(clock.advance, seconds)
    table.adjust(Kiera=bout(2, 5))
    assert labels(table, "Kiera") == [f"Dizziness, for 5 h, starting at {began}"]


def test_a_past_lane_shows_a_bout_as_long_as_it_really_lasted(table):
    table.enter()
    table.leave(Kiera=bout(2, 10))
    table.do(clock.advance, 3 * HOUR)
    table.enter(Kiera=bout(1, 1))
    table.leave()
    table.do(clock.advance, HOUR)
    assert labels(table, "Kiera") == ["Dizziness, for 3 h, starting at the exit"]


def test_a_failed_exit_shows_when_the_next_entry_is_at_the_same_moment(table):
    table.enter()
    table.leave(Kiera=bout(2, 10), Oskar=bout(2, 4, check=11))
    table.enter(Kiera=bout(1, 1))
    assert labels(table, "Kiera") == ["Dizziness, at the exit, cut short at once"]
    assert labels(table, "Kiera", 2) == ["Minor seizure, for 1 h, starting at entry"]
    assert labels(table, "Oskar") == ["Minor seizure, for 4 h, starting at the exit"]
    assert labels(table, "Oskar", 2) == ["Minor seizure, from before the jump until hour 4"]


def test_a_bout_that_was_reworded_at_once_has_one_line(table):
    table.enter(Kiera=bout(2, 10))
    table.do(bouts.treat, table.person("Kiera"), "jump", wording="Hives")
    assert labels(table, "Kiera") == ["Hives, for 10 h, starting at entry"]


def test_a_bout_is_followed_through_its_treatment_in_port(table):
    table.enter()
    table.leave(Kiera=bout(6, 10))
    table.do(clock.advance, 2 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1, seconds=HOUR)
    table.do(clock.advance, 9 * HOUR)
    table.do(bouts.impose, table.person("Kiera"), "jump", 4, HOUR)
    assert labels(table, "Kiera") == [
        "Unconscious, for 2 h, starting at the exit",
        "Headache, for 1 h, starting at hour 170",
    ]
    assert whole(table).axis.stretches == [(168, 171)]


@pytest.mark.parametrize(("duration", "when"), [(2, "a moment at"), (4, "for 20 s, starting at")])
def test_the_shortest_bouts_have_a_line_and_a_label(table, duration, when):
    table.enter(Kiera={"check": 8, "severity": 6, "duration": duration, "unit": 2})
    table.leave()
    assert labels(table, "Kiera") == [f"Unconscious, {when} entry"]


def test_times_not_aboard_and_not_checking_are_marked(table):
    table.add(Newcomer("Sayle", 7, "passenger", exempt="low berth"))
    table.add(Newcomer("Unit", 7, "passenger", exempt="robot"))
    table.enter()
    table.do(clock.advance, 6 * HOUR)
    table.do(crew.move, [table.person("Oskar")], None, archived=True)
    table.do(crew.set_exemption, [table.person("Sayle")], "")
    table.add(Newcomer("Ansa", 7))
    table.leave()
    table.add(Newcomer("Late", 7))
    assert labels(table, "Oskar")[0] == "Not aboard, from hour 6"
    assert labels(table, "Ansa")[0] == "Not aboard, from entry until hour 6"
    asleep = "In a low berth, no checks from entry until hour 6"
    assert labels(table, "Sayle", look=for_players)[0] == asleep
    assert labels(table, "Unit")[0] == "Robot, no checks from entry"
    assert labels(table, "Unit", look=for_players) == []
    assert labels(table, "Late") == []
    assert whole(table, 2) is None


def test_players_are_not_told_when_a_stranger_will_recover_or_the_ship_arrive(table):
    table.add(Newcomer("Ansa", 7, "passenger"))
    table.enter(Ansa=bout(2, 10))
    table.do(clock.advance, 3 * HOUR)
    assert labels(table, "Ansa", look=for_players) == ["Dizziness, since entry"]
    assert whole(table, look=for_players).axis.stretches == [(0, 4)]
