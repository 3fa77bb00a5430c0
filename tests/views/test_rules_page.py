"""Every setting on the Rules page changes the next jump."""

from dataclasses import fields, replace

import pytest

from campaigns.actions import campaigns, crew, jumps, scores
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.log.formatter import LogFormatter
from campaigns.state import visibility
from campaigns.state.condition import condition
from rules import jump
from rules.table import TableRules
from tests.support.forms import OpenForm
from tests.support.tables import Table, bout, words

HOUR = 3600
CUSTOM = {"void_model": "custom"}

# For each setting: how the form changes it, and what else must be so for it to matter.
SETTINGS = {
    "game": ({"game": "tne"}, {}),
    "calendar_key": ({"calendar_key": "plain"}, {}),
    "start": ({"start": "200-1107"}, {}),
    "jump_sickness": ({"sicknesses": "void"}, {}),
    "void_sickness": ({"sicknesses": "jump"}, {}),
    "personal_dms": ({"personal_dms": "on"}, {}),
    "pcs_start_high": ({"pcs_start_high": None}, {}),
    "void_model": ({"void_model": "margin"}, {}),
    "void_penalty": ({"void_penalty": "25"}, CUSTOM),
    "void_hours": ({"void_hours": "9"}, CUSTOM),
    "void_wording": ({"void_wording": "piloting"}, CUSTOM),
    "checks_at": ({"checks_at": "exit"}, {}),
    "rolled_critical": ({"rolled_critical": "on"}, {}),
    "never_shorter": ({"never_shorter": "on"}, {}),
    "jump_ease": ({"jump_ease": "4"}, {}),
    "void_ease": ({"void_ease": "30"}, {}),
    "void_floor": ({"void_floor": "90"}, {}),
    "void_loss": ({"void_loss": "5"}, {}),
    "jump_seconds": ({"jump_seconds": "100"}, {}),
    "rolled_length": ({"rolled_length": "on"}, {}),
    "symptoms": ({"level_6": "Moulting"}, {}),
    "round_seconds": ({"round_seconds": "20"}, {}),
    "fitness": ({"fitness_3": jump.IMPAIRED}, {}),
    "task_modifiers": ({"modifier_3": "-3"}, {"fitness": ("", "", jump.IMPAIRED, "", "", "")}),
    "drip_level": ({"drip_level": "3"}, {"drip_seconds": HOUR}),
    "drip_seconds": ({"drip_seconds": "10 h"}, {"drip_level": 3}),
}


def save_rules(table, referee, **changes):
    assert OpenForm(referee, table.url + "rules/").send(**changes).status == 302


def condition_of(table, name):
    seen = visibility.for_referee(table.campaign)
    person = table.person(name)
    return condition(seen, person, seen.character(person))


def next_jump(table, referee):
    """Play a jump with set dice. Returns Kiera's symptoms after entry, and the log's checks."""
    void = {"Kiera": {"first": 99, "check": 99}}
    table.rng.seed(1)
    table.enter(Kiera=bout(2, 10, check=9), Oskar={"check": 12}, void=void)
    symptoms = condition_of(table, "Kiera").symptoms
    if table.ship().under_way:
        table.post(referee, "clock/", by="1 round")
        table.adjust(Kiera=bout(2, 1, check=11))
        table.leave()
    formatter = LogFormatter(visibility.for_referee(table.campaign), every_roll=True)
    checks = [
        formatter.paragraph(entry) for entry in table.entries(every_roll=True) if entry.is_check
    ]
    return symptoms, [(each.date, [line[1:] for line in each.lines]) for each in checks]


def test_no_setting_is_left_untried():
    """What a jump feels like changes only words, and test_story.py tries it."""
    assert SETTINGS.keys() == {field.name for field in fields(TableRules)} - {"jump_feels"}


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.slow
def test_every_setting_changes_the_next_jump(owner, referee, setting):
    change, given = SETTINGS[setting]
    played = []
    for changes in ({}, {}, change):
        table = Table.start(owner, **given)
        table.add(Newcomer("Kiera", 7, dm=1), Newcomer("Oskar", 9))
        save_rules(table, referee, **changes)
        played.append(next_jump(table, referee))
    assert played[0] == played[1]
    assert played[0] != played[2]


@pytest.mark.parametrize(
    ("game", "seconds"),
    [("classic", 15), ("gurps", 1), ("tne", 5), ("t5", 60), ("mongoose", 6), ("starfrontiers", 6)],
)
def test_a_round_is_the_games_own_until_it_is_set(owner, referee, game, seconds):
    table = Table.start(owner, game)
    table.post(referee, "clock/", duration="2 rounds")
    assert table.state.clock == 2 * seconds
    save_rules(table, referee, round_seconds="10")
    table.post(referee, "clock/", by="1 round")
    assert table.state.clock == 2 * seconds + 10


def test_a_new_length_applies_to_the_next_void_jump_and_a_typed_one_is_then_remembered(
    owner, referee
):
    table = Table.start(owner, "starfrontiers").with_crew(Yan=45)

    def hours(typed=None):
        table.enter(hours=typed)
        return (table.ship().last.end - table.ship().last.start) / HOUR

    assert hours(7) == 7
    save_rules(table, referee, void_loss="2")
    assert hours() == 7
    save_rules(table, referee, jump_seconds="3 d")
    assert [hours(), hours(5), hours()] == [60, 5, 5]


def test_a_rolled_length_goes_with_traveller(owner, referee):
    table = Table.start(owner, rolled_length=True).with_crew(Yan=7)
    save_rules(table, referee, game="starfrontiers")
    table.do(jumps.execute, table.ship())
    assert table.state.clock == 20 * HOUR


def test_an_unused_derived_score_follows_the_rules_and_no_other_does(table, referee):
    table.add(Newcomer("Rusk", 7, void_score=62), Newcomer("Yan", 7))
    table.do(scores.adjust, table.person("Yan"), 80, Note("Clinic"))
    table.do(crew.move, [table.person("Kiera")], None)
    table.enter()

    def scores_now():
        return [person.score for person in table.state.people.values()]

    save_rules(table, referee, pcs_start_high=None)
    assert scores_now() == [None, 92, 62, 80]
    save_rules(table, referee, pcs_start_high="on")
    assert scores_now() == [76, 92, 62, 80]


def test_a_first_jump_roll_outlasts_a_change_of_game_and_yields_to_the_plus_20(owner):
    table = Table.start(owner, pcs_start_high=False)
    table.add(Newcomer("Kiera", 7, void_start="failed"))
    table.do(campaigns.change_rules, replace(table.state.rules, game="gurps"))
    assert table.person("Kiera").score == 15
    table.do(campaigns.change_rules, replace(table.state.rules, pcs_start_high=True))
    assert table.person("Kiera").score == 55


@pytest.mark.parametrize("via", ["rules/", "rules/?ship={uid}"])
def test_saving_the_rules_goes_back_to_the_ship_in_view(table, referee, via):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter()
    tern = table.ship(1)
    referee.get(f"{table.url}?ship={tern.uid}")
    saved = OpenForm(referee, table.url + via.format(uid=tern.uid)).send(void_loss="2")
    assert saved.page["Location"] == f"{table.url}?ship={tern.uid}"


def test_an_old_checks_working_stays_when_the_dice_count_is_edited(owner, referee):
    table = Table.start(owner, "t5").with_crew(Hoolu=4)
    table.enter(Hoolu=bout(1, 5, check=10))
    table.do(crew.edit, table.person("Hoolu"), table.person("Hoolu")._replace(dice_count=4))
    assert "Severity die typed 1 + 3 for the margin" in words(
        referee.get(table.url + "log/?rolls=on")
    )


def test_the_table_of_levels_changes_a_bout_that_is_under_way(table, referee):
    def kiera():
        table.campaign.refresh_from_db()
        now = condition_of(table, "Kiera")
        [symptom] = now.symptoms
        return now.state, symptom.name, symptom.effect, symptom.needs_drip

    table.enter(Kiera=bout(2, 10))
    assert kiera() == ("Impaired", "Dizziness", "DM −1", False)
    save_rules(table, referee, level_2="Vertigo", modifier_2="-3")
    assert kiera() == ("Impaired", "Vertigo", "DM −3", False)
    save_rules(table, referee, fitness_2=jump.OUT, drip_level="2", drip_seconds="10 h")
    assert kiera() == ("Out of action", "Vertigo", "Out of action", True)
    save_rules(table, referee, fitness_2=jump.FIT, modifier_2="0", drip_seconds="11 h")
    assert kiera() == ("Fit", "Vertigo", "Fit", False)
    save_rules(table, referee, level_2="", fitness_2="", modifier_2="", drip_seconds="")
    assert kiera() == ("Impaired", "Dizziness", "DM −1", False)


@pytest.mark.parametrize("usual", [{}, {"modifier_2": "-1", "drip_seconds": "1 d"}])
def test_a_usual_value_follows_a_change_of_game_and_a_chosen_one_does_not(table, referee, usual):
    save_rules(table, referee, modifier_4="-3", **usual)
    save_rules(table, referee, game="tne")
    rules = table.state.rules
    assert rules.task_modifiers == (None, None, None, -3, None, None)
    assert (rules.task_modifier(2), rules.drip_seconds, any(rules.fitness)) == (-2, None, False)


def test_saving_other_rules_leaves_the_levels_and_the_drip_alone(owner, referee):
    table = Table.start(
        owner,
        fitness=(jump.OUT, "", "", "", "", ""),
        task_modifiers=(None, 0, None, None, None, 5),
        drip_seconds=25 * HOUR + 61,
    )
    before = table.state.rules
    save_rules(table, referee, sicknesses="void")
    save_rules(table, referee, sicknesses="both")
    save_rules(table, referee, void_loss="2")
    assert table.state.rules == replace(before, void_loss=2)


@pytest.mark.parametrize(
    ("name", "typed", "error"),
    [
        ("modifier_2", "21", "less than or equal to 20"),
        ("drip_seconds", "0", "The time before a drip is needed"),
    ],
)
def test_a_bad_level_setting_is_explained_and_kept(table, referee, name, typed, error):
    refused = OpenForm(referee, table.url + "rules/").send(**{name: typed})
    assert (refused.status, refused.values[name]) == (422, typed)
    assert error in words(refused.page)


@pytest.mark.parametrize(
    ("game", "changes", "seconds"),
    [
        ("mongoose", {"calendar_key": "galactic", "jump_seconds": "2 d"}, 40 * HOUR),
        ("mongoose", {"calendar_key": "galactic"}, 168 * HOUR),
        ("mongoose", {"game": "starfrontiers", "jump_seconds": "7 d"}, 140 * HOUR),
        ("mongoose", {"round_seconds": "10", "jump_seconds": "30 rounds"}, 300),
        ("starfrontiers", {"calendar_key": "plain", "jump_seconds": "2 d"}, 48 * HOUR),
        ("starfrontiers", {"calendar_key": "plain", "game": "mongoose"}, 168 * HOUR),
    ],
)
def test_a_jumps_length_is_read_by_the_rules_saved_with_it(owner, referee, game, changes, seconds):
    table = Table.start(owner, game)
    save_rules(table, referee, **changes)
    assert table.state.rules.jump_seconds == seconds


@pytest.mark.parametrize(("typed", "stored"), [("2 d", 40 * HOUR), ("1 d", None)])
def test_the_drips_length_is_read_by_the_calendar_saved_with_it(table, referee, typed, stored):
    save_rules(table, referee, calendar_key="galactic", drip_seconds=typed)
    assert table.state.rules.drip_seconds == stored


def test_the_table_of_levels_applies_to_the_past_and_the_page_says_so(table, referee):
    table.enter(Kiera=bout(2, 10))
    table.leave()
    assert "applies at once, to past bouts too" in words(referee.get(table.url + "rules/"))
    save_rules(table, referee, level_2="Vertigo")
    log = words(referee.get(table.url + "log/"))
    assert "Vertigo" in log
    assert "Dizziness" not in log
