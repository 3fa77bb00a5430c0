"""What the sickness does to a ship: the stations that are hit, for the referee and for players."""

import re

import pytest

from campaigns.actions import bouts, campaigns, clock, crew, outside_log
from campaigns.actions.context import NO_NOTE
from campaigns.actions.crew import Newcomer
from tests.support import board
from tests.support.tables import Table, words

MINUTE, HOUR = 60, 3600
HEADACHE, DIZZY, SEIZURE, VOMITING = 1, 2, 3, 4


def chips(markup):
    found = re.findall(r'<span class="chip[ "].*?</span>', markup, re.DOTALL)
    return [board.text_of(chip).replace(" ;", ";") for chip in found]


def alarms(table, referee):
    """The red ones."""
    found = re.findall(r'<span class="chip out .*?</span>', referee.get(table.url).text, re.DOTALL)
    return [board.text_of(chip) for chip in found]


def lines(table, referee):
    """Each ship's stations, by its name."""
    found = re.findall(r"<dt>(.*?)</dt>(.*?)</dd>", referee.get(table.url).text, re.DOTALL)
    return {name: chips(line) for name, line in found}


def hit(table, referee):
    """Everything that the board says of stations."""
    return chips(referee.get(table.url).text)


def on_phones(table, client):
    return chips(client.get(table.link).text)


def hand(name, station, **options):
    return Newcomer(name, 7, "crew", station, **options)


def sicken(table, name, level, seconds, track="jump"):
    table.do(bouts.impose, table.person(name), track, level, seconds)


@pytest.fixture
def liner(owner):
    """Seven crew, which is enough to fold."""
    table = Table.start(owner)
    table.add(
        Newcomer("Oskar", 7, "pc", "Engineer"),
        hand("Bo", "Engineer"),
        hand("Cy", "Pilot"),
        hand("Di", "Gunner"),
        hand("Ed", "gunner"),
        hand("Flo", "Gunner"),
        hand("Gus", "XO"),
        hand("Hal", ""),
        Newcomer("Ida", 7, "passenger", "Pilot"),
    )
    return table


def test_each_station_that_is_hit_names_who_can_act_worst_first(liner, referee):
    assert lines(liner, referee) == {}
    sicken(liner, "Cy", DIZZY, 6 * HOUR)
    sicken(liner, "Di", SEIZURE, 8 * MINUTE)
    sicken(liner, "Ed", DIZZY, HOUR)
    sicken(liner, "Gus", HEADACHE, HOUR)
    assert lines(liner, referee) == {
        "Far Horizon": ["Gunner: Flo fit; Ed DM −1; 1 out · 8 min", "Pilot: Cy DM −1 · 6 h"]
    }
    assert "Crew 7 aboard 1 out of action, 2 impaired, 4 fit" in words(referee.get(liner.url))
    liner.do(clock.advance, 10 * MINUTE)
    assert hit(liner, referee) == [
        "Gunner: Di and Flo fit; Ed DM −1 · 50 min",
        "Pilot: Cy DM −1 · 5 h 50 min",
    ]


def test_the_time_is_until_the_first_change(liner, referee):
    sicken(liner, "Di", SEIZURE, 30 * MINUTE)
    sicken(liner, "Ed", SEIZURE, 6)
    assert hit(liner, referee) == ["Gunner: Flo fit; 2 out · 1 round"]


def test_a_sickness_that_ends_under_a_worse_one_changes_nothing(liner, referee):
    sicken(liner, "Cy", SEIZURE, 2 * HOUR)
    sicken(liner, "Cy", 17, HOUR, "void")
    assert hit(liner, referee) == ["No pilot for 2 h"]


def test_a_large_station_names_two_and_counts_the_rest(liner, referee):
    liner.add(hand("Jo", "Gunner"), hand("Kit", "Gunner"))
    sicken(liner, "Di", SEIZURE, HOUR)
    assert hit(liner, referee) == ["Gunner: Ed, Flo and 2 more fit; 1 out · 1 h"]


def test_a_small_crew_has_rows_so_only_an_empty_station_is_told(table, referee):
    table.add(hand("Cy", "Pilot"), hand("Di", "Gunner"))
    sicken(table, "Cy", SEIZURE, HOUR)
    sicken(table, "Di", DIZZY, HOUR)
    assert lines(table, referee) == {}
    assert hit(table, referee) == ["No pilot for 1 h"]


@pytest.mark.parametrize(("seconds", "red"), [(599, []), (600, ["No pilot for 10 min"])])
def test_a_gap_of_under_ten_minutes_is_no_alarm_for_the_referee(
    liner, referee, client, seconds, red
):
    sicken(liner, "Cy", SEIZURE, seconds)
    assert alarms(liner, referee) == red
    assert '<span class="chip out empty"' in client.get(liner.link).text


def test_a_station_whose_people_are_all_in_low_berths_is_unmanned(liner, referee, client):
    sleepers = [liner.person(name) for name in ("Cy", "Di", "Ed")]
    liner.do(crew.set_exemption, sleepers, "low berth", NO_NOTE)
    liner.do(crew.set_exemption, [liner.person("Gus")], "away", NO_NOTE)
    assert hit(liner, referee) == on_phones(liner, client) == ["No pilot · low berth"]


def test_a_passengers_trade_and_a_blank_station_are_not_stations(liner, referee, client):
    sicken(liner, "Ida", SEIZURE, HOUR)
    sicken(liner, "Hal", SEIZURE, HOUR)
    assert chips(referee.get(liner.url).text) == on_phones(liner, client) == []
    sicken(liner, "Ida", HEADACHE, HOUR)
    sicken(liner, "Cy", SEIZURE, HOUR)
    assert alarms(liner, referee) == ["No pilot for 1 h"]


def test_a_station_is_empty_until_the_first_of_its_people_is_back(liner, referee):
    sicken(liner, "Bo", SEIZURE, 40 * MINUTE)
    assert alarms(liner, referee) == []
    sicken(liner, "Oskar", SEIZURE, 5 * HOUR)
    sicken(liner, "Gus", SEIZURE, 12)
    assert alarms(liner, referee) == ["No engineer for 40 min"]
    assert hit(liner, referee) == ["No engineer for 40 min", "No XO for 2 rounds"]
    liner.do(clock.advance, 40 * MINUTE)
    assert hit(liner, referee) == ["Engineer: Bo fit; 1 out · 4 h 20 min"]


@pytest.mark.parametrize("reason", ["low berth", "away"])
def test_someone_off_duty_is_not_counted_at_a_station(liner, referee, client, reason):
    sicken(liner, "Di", SEIZURE, HOUR)
    sicken(liner, "Oskar", SEIZURE, 2 * HOUR)
    liner.do(crew.set_exemption, [liner.person("Bo"), liner.person("Di")], reason, NO_NOTE)
    assert hit(liner, referee) == on_phones(liner, client) == ["No engineer for 2 h"]


def test_a_robot_mans_its_station(liner, referee):
    liner.add(hand("Unit 9", "Pilot", exempt="robot"))
    sicken(liner, "Cy", SEIZURE, HOUR)
    assert alarms(liner, referee) == []
    assert hit(liner, referee) == ["Pilot: Unit 9 fit; 1 out · 1 h"]


def test_each_has_their_own_penalty_which_counts_both_sicknesses(liner, referee):
    sicken(liner, "Di", DIZZY, HOUR)
    sicken(liner, "Ed", 17, 4 * HOUR, "void")
    sicken(liner, "Cy", DIZZY, HOUR)
    sicken(liner, "Cy", 17, 4 * HOUR, "void")
    assert hit(liner, referee) == [
        "Gunner: Flo fit; Di DM −1; Ed DM −2 · 1 h",
        "Pilot: Cy DM −3 · 1 h",
    ]


def test_a_squadron_has_a_line_for_each_ship_and_each_opens_alone(owner, referee):
    table = Table.start(owner, "starfrontiers")
    for name in ("Dirk", "Shimmer"):
        table.do(campaigns.add_ship, name)
    for ship in range(3):
        stations = {"Pilot": "Pilot", "Left": "Gunner", "Right": "Gunner"}
        table.add(*(hand(f"{name} {ship}", at) for name, at in stations.items()), ship=ship)
    table.join(0, 1, 2)
    sicken(table, "Pilot 1", 16, 3 * HOUR, "void")
    sicken(table, "Left 2", 18, HOUR, "void")
    sicken(table, "Right 2", 9, HOUR, "void")
    assert lines(table, referee) == {
        "Far Horizon": [],
        "Dirk": ["Pilot: Pilot 1 −16% · 3 h"],
        "Shimmer": ["Gunner: Right 2 −9%; Left 2 −18% · 1 h"],
    }
    opened = board.rows(referee.get(table.url, {"open": f"crew-{table.ship(1).uid}"}).text)
    assert list(opened) == [table.person(f"{name} 1").uid for name in stations]


def test_another_ships_pilot_does_not_fly_this_one(liner, referee):
    liner.do(campaigns.add_ship, "Dirk")
    liner.add(hand("Jo", "Pilot"), ship=1)
    liner.join(0, 1)
    sicken(liner, "Jo", SEIZURE, HOUR)
    assert lines(liner, referee) == {"Far Horizon": [], "Dirk": ["No pilot for 1 h"]}
    assert hit(liner, referee) == ["No pilot for 1 h"]


def test_players_never_count_the_hidden(liner, referee, client):
    liner.add(hand("Wren", "Pilot", hidden=True), hand("Shade", "Spy", hidden=True))
    sicken(liner, "Shade", SEIZURE, HOUR)
    assert on_phones(liner, client) == []
    sicken(liner, "Cy", SEIZURE, HOUR)
    assert on_phones(liner, client) == ["No pilot"]
    assert alarms(liner, referee) == ["No spy for 1 h"]


def test_players_get_a_masked_persons_public_role_and_never_their_station(liner, referee, client):
    liner.add(
        hand("Drax", "Saboteur", public_name="Mr Pell"),
        hand("Vex", "Assassin", public_name="Ms Grey", public_role="Cook"),
    )
    for name in ("Drax", "Vex"):
        sicken(liner, name, SEIZURE, HOUR)
    assert on_phones(liner, client) == ["No cook"]
    assert alarms(liner, referee) == ["No assassin for 1 h", "No saboteur for 1 h"]


def test_players_get_no_time_or_void_penalty_that_they_may_not_know(liner, client):
    sicken(liner, "Oskar", SEIZURE, 5 * HOUR)
    sicken(liner, "Cy", 17, 4 * HOUR, "void")
    assert on_phones(liner, client) == ["Pilot: Cy impaired"]
    sicken(liner, "Bo", SEIZURE, 40 * MINUTE)
    sicken(liner, "Cy", DIZZY, HOUR)
    assert on_phones(liner, client) == ["No engineer", "Pilot: Cy impaired"]
    liner.do(outside_log.edit_identity, liner.person("Bo"), details_shown=True)
    assert on_phones(liner, client)[0] == "No engineer for 40 min"


def test_with_time_remaining_hidden_players_get_none_for_their_own_station(liner, client):
    liner.campaign.show_time_left = False
    liner.campaign.save(update_fields=["show_time_left"])
    liner.add(Newcomer("Yan", 7, "pc", "Medic"))
    sicken(liner, "Yan", SEIZURE, 5 * HOUR)
    assert on_phones(liner, client) == ["No medic"]


def test_a_hold_keeps_an_empty_station_from_the_players(liner, client):
    liner.hold()
    sicken(liner, "Cy", SEIZURE, HOUR)
    assert on_phones(liner, client) == []
    liner.reveal()
    assert on_phones(liner, client) == ["No pilot"]


def test_a_station_tells_of_the_impaired_beside_those_who_are_out(table, client):
    table.add(hand("Ansa", "Chief of security"), hand("Bel", "Chief of security"))
    sicken(table, "Ansa", SEIZURE, 5 * HOUR)
    sicken(table, "Bel", DIZZY, 2 * HOUR)
    assert on_phones(table, client) == ["Chief of security: Bel DM −1; 1 out"]


def test_a_station_counts_down_to_a_milder_penalty(table, client):
    table.add(Newcomer("Yan", 7, "pc", "Pilot"))
    sicken(table, "Yan", 10, 6 * HOUR, track="void")
    sicken(table, "Yan", 25, HOUR, track="void")
    screen = client.get(table.link + "screen/")
    assert chips(screen.text) == ["Pilot: Yan DM −3 · 1 h"]
    assert "then −10% for 5 h" in words(screen)
