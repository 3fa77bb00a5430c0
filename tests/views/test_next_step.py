"""The dashboard leads to the right button, and says who a check would catch still ill."""

import re

from campaigns.actions import bouts, campaigns, clock, crew
from campaigns.actions.crew import Newcomer
from tests.support import board
from tests.support.tables import bout, words

HOUR = 3600
ARRIVED = "No time has passed in port yet."


def filled(table, referee):
    return re.findall(r'<button id="([\w-]+)"[^>]*class="[^"]*primary', referee.get(table.url).text)


def still_ill(table, referee):
    return re.findall(r'<p id="still-ill"[^>]*>(.*?)</p>', referee.get(table.url).text)


def next_recovery(table, referee, ship=0):
    return table.post(referee, f"clock/?ship={table.ship(ship).uid}", by="recovery")


def recovery_button(table, referee):
    return re.search(r'<span class="named">(.*?)</span>', referee.get(table.url).text)[1]


def panel_parts(table, referee):
    """The panel's words outside Options, and those inside it."""
    panel = re.search(r'<form id="panel".*?</form>', referee.get(table.url).text, re.DOTALL)[0]
    outside, _, inside = panel.partition("<summary>Options</summary>")
    return board.text_of(outside.partition("</h2>")[2]), board.text_of(inside)


def test_next_recovery_names_the_party_and_crew_and_then_turns_to_passengers(table, referee):
    table.add(
        Newcomer("Bo", 7, "crew"),
        Newcomer("Wren", 7, "crew", hidden=True),
        Newcomer("Ida", 7, "passenger"),
        Newcomer("Drax", 7, "passenger", plot="antagonist"),
        Newcomer("Zeno", 7, "passenger"),
    )
    hours = {"Wren": 1, "Ida": 2, "Drax": 3, "Bo": 4, "Kiera": 5, "Oskar": 5, "Zeno": 6}
    for name, length in hours.items():
        table.do(bouts.impose, table.person(name), "jump", 2, length * HOUR)
    table.do(bouts.impose, table.person("Wren"), "void", 17, 9 * HOUR)
    for label, hour in (
        ("Until Bo is well", 4),
        ("Until Kiera and Oskar are well", 5),
        ("Until a passenger is well", 6),
    ):
        assert recovery_button(table, referee) == label
        next_recovery(table, referee)
        assert table.state.clock == hour * HOUR
    assert recovery_button(table, referee) == "Next recovery"


def test_next_recovery_does_not_call_someone_well_who_has_another_sickness(table, referee):
    table.do(bouts.impose, table.person("Kiera"), "jump", 3, HOUR)
    table.do(bouts.impose, table.person("Kiera"), "void", 17, 2 * HOUR)
    assert recovery_button(table, referee) == "Until Kiera is better"
    next_recovery(table, referee)
    assert recovery_button(table, referee) == "Until Kiera is well"


def test_next_recovery_is_filled_while_a_player_character_is_ill_in_jump(table, referee):
    table.add(Newcomer("Bo", 7, "crew"))
    assert filled(table, referee) == ["execute"]
    table.enter(Kiera=bout(2, 2), Bo=bout(3, 9))
    assert filled(table, referee) == ["next-recovery"]
    assert '<button id="exit" class="main"' in referee.get(table.url).text
    next_recovery(table, referee)
    assert filled(table, referee) == ["exit"]
    table.leave(Kiera=bout(2, 2))
    assert filled(table, referee) == ["execute"]


def test_exit_is_filled_once_the_clock_has_stopped_there(table, referee):
    table.enter(hours=1, Kiera=bout(2, 5))
    next_recovery(table, referee)
    assert table.sickness("Kiera") == (2, 4 * HOUR)
    assert filled(table, referee) == ["exit"]


def test_next_recovery_looks_only_at_the_ships_in_view(table, referee):
    table.do(campaigns.add_ship, "Dirk")
    table.do(crew.move, [table.person("Oskar")], table.ship(1))
    table.do(bouts.impose, table.person("Oskar"), "jump", 2, HOUR)
    assert "Nobody aboard is waiting to recover." in words(next_recovery(table, referee))
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, 3 * HOUR)
    next_recovery(table, referee)
    assert table.state.clock == 3 * HOUR
    table.join(0, 1)
    table.do(bouts.impose, table.person("Oskar"), "jump", 2, HOUR)
    next_recovery(table, referee)
    assert table.state.clock == 4 * HOUR


def test_the_panel_says_who_a_check_would_catch_still_ill(table, referee):
    assert still_ill(table, referee) == []
    table.enter(hours=4, Kiera=bout(2, 5), Oskar=bout(2, 4, check=10))
    assert still_ill(table, referee) == ["Still ill at the exit: Kiera."]
    table.leave(Oskar=bout(1, 2, check=10))
    assert still_ill(table, referee) == [f"{ARRIVED} Still ill: Kiera and Oskar."]
    table.do(clock.advance, 60)
    assert still_ill(table, referee) == ["Still ill: Kiera and Oskar."]
    table.do(clock.advance, 2 * HOUR)
    table.do(bouts.impose, table.person("Kiera"), "void", 17, HOUR)
    assert still_ill(table, referee) == []


def test_an_arrival_says_that_no_time_has_passed_and_counts_the_void_sick(table, referee):
    table.enter()
    table.leave()
    assert still_ill(table, referee) == [ARRIVED]
    table.do(bouts.impose, table.person("Kiera"), "void", 17, HOUR)
    assert still_ill(table, referee) == [f"{ARRIVED} Still ill: Kiera."]


def test_the_panel_opens_with_the_usual_steps_and_keeps_the_rest_under_options(table, referee):
    hold = "Keep results from players until I reveal them"
    always = f"App rolls Real dice Phones {hold} Make it easier or harder…"
    note = "Reason or note Players may read this"
    assert panel_parts(table, referee) == (
        "To Port call… Execute jump Execute and arrive",
        f"From Length {always} Skip ahead… {note}",
    )
    table.enter()
    assert panel_parts(table, referee) == ("Mid-jump check Misjump… Exit jump", f"{always} {note}")


def test_whatever_is_in_force_shows_outside_options(table, referee):
    table.modify(everyone=1)
    table.post(referee, "jump/", step="judge", origin="Regina", seconds="100 h")
    table.post(referee, "dice/?dice=phones")
    table.hold()
    outside, _ = panel_parts(table, referee)
    assert outside == (
        "To Port call… Ask the players to roll Execute jump Execute and arrive "
        "Everyone: Jump sickness easier by 1 for the next check. From Regina. Length 100 h. "
        "Results are kept from players"
    )
    assert "Real dice: type them on the board." in referee.get(table.url, {"dice": "table"}).text


def test_the_hold_stays_outside_options_for_a_referee_who_uses_it(table, referee):
    table.post(referee, "hold/")
    table.post(referee, "reveal/")
    outside, inside = panel_parts(table, referee)
    assert outside.endswith("Keep results from players until I reveal them")
    assert "Hold" not in inside
