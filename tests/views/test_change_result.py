"""One dialog corrects what was entered, and takes the referee's ruling."""

import pytest

from campaigns.actions import bouts, clock, corrections, crew, jumps, undo_redo
from campaigns.actions.corrections import Correction, Ruling
from campaigns.actions.crew import Newcomer
from campaigns.models import Event
from tests.support.forms import OpenForm
from tests.support.tables import Table, bout, words

HOUR = 3600


def dialog(table, referee, name="Kiera"):
    check = table.campaign.events.crew_checks().latest("id")
    return OpenForm(referee, f"{table.url}crew/{table.person(name).uid}/result/{check.pk}/")


def recorded(table, name="Kiera"):
    table.campaign.refresh_from_db()
    return table.recorded(name)


@pytest.fixture
def sick(table):
    table.enter(Kiera=bout(2, 5))
    return table


def test_it_opens_with_what_was_rolled_and_what_came_of_it(sick, referee):
    text = words(dialog(sick, referee).page)
    assert "Change Kiera’s result" in text
    assert "Jump sickness: Rolled 8 at the table against END 7: failed by 1." in text
    assert " for 5 h. Void sickness: Rolled 1 at the table against" in text


def test_sending_it_untouched_changes_nothing(sick, referee):
    assert "Nothing was changed" in words(dialog(sick, referee).send().page)


@pytest.mark.parametrize(
    "change",
    [{"stat": "9"}, {"jump_check": "2+3"}, {"jump_modifier_by": "2"}, {"jump_decision": "none"}],
)
def test_each_way_of_turning_a_failure_into_a_pass(sick, referee, change):
    assert dialog(sick, referee).send(**change).status == 302
    assert sick.sickness("Kiera") is None


def test_a_harder_modifier_is_stored_as_negative_and_shown_again(sick, referee):
    dialog(sick, referee).send(jump_modifier_way="harder", jump_modifier_by="3")
    assert recorded(sick).easier("jump") == -3
    values = dialog(sick, referee).values
    assert (values["jump_modifier_way"], values["jump_modifier_by"]) == ("harder", "3")


@pytest.mark.parametrize("entered", [{"stat": "9"}, {"jump_check": "4"}])
def test_both_parts_are_one_undo_with_one_note(sick, referee, entered):
    head = sick.campaign.head
    penalty = {"void_decision": "penalty", "void_penalty": "15", "void_length": "2"}
    dialog(sick, referee).send(jump_decision="4", note="Fiat", **penalty, **entered)
    assert sick.sickness("Kiera") == (4, 5 * HOUR)
    assert sick.sickness("Kiera", "void") == (15, 2 * HOUR)
    assert sick.campaign.events.filter(kind=Event.Kind.CORRECTION).count() == 1
    assert sick.campaign.events.filter(note="Fiat").count() == 1
    sick.do(undo_redo.undo)
    assert sick.sickness("Kiera") == (2, 5 * HOUR)
    assert sick.campaign.head == head


def test_a_ruling_can_be_changed_lengthened_and_withdrawn(table, referee):
    table.do(jumps.execute, table.ship(), jumps.Course(), table.sheet(Kiera={}))
    rolled = recorded(table).kept_dice("jump")["check"]
    as_rolled = table.sickness("Kiera")
    table.do(corrections.override, recorded(table), Ruling("jump", 1, HOUR + 61))
    dialog(table, referee).send(jump_decision="3")
    assert table.sickness("Kiera") == (3, HOUR + 61)
    dialog(table, referee).send(jump_length="9 h")
    assert table.sickness("Kiera") == (3, 9 * HOUR)
    dialog(table, referee).send(jump_decision="")
    assert table.sickness("Kiera") == as_rolled
    assert not recorded(table).checks["jump"].ruled
    assert recorded(table).kept_dice("jump")["check"] == rolled


def test_withdrawing_a_void_penalty_gives_the_score_back(sick, referee):
    score = sick.person("Kiera").score
    dialog(sick, referee).send(void_decision="penalty", void_penalty="15", void_length="2")
    assert sick.state.people[sick.person("Kiera").id].score < score
    dialog(sick, referee).send(void_decision="")
    assert sick.sickness("Kiera", "void") is None
    assert sick.person("Kiera").score == score


def test_a_bout_from_before_the_check_can_be_cured(sick, referee):
    sick.adjust(Kiera={"check": 6})
    dialog(sick, referee).send(jump_decision="cured")
    assert sick.sickness("Kiera") is None


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"jump_decision": "3", "jump_length": ""}, "Say how long it lasts"),
        ({"void_decision": "penalty", "void_length": "2"}, "Say how large the penalty is"),
        ({"jump_length": "9 h"}, "choose something other than"),
        ({"jump_check": "13"}, "2D rolls 2 to 12"),
        ({"jump_modifier_by": "-1"}, "greater than or equal to 0"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(sick, referee, change, error):
    again = dialog(sick, referee).send(**change)
    assert again.status == 422
    assert error in words(again.page)
    assert change.items() <= again.values.items()


def test_taking_someone_out_ignores_the_other_boxes_and_they_can_be_added_again(sick, referee):
    dialog(sick, referee).send(remove="", stat="", jump_check="99")
    assert recorded(sick, "Oskar").checks
    assert sick.sickness("Kiera") is None
    again = dialog(sick, referee)
    assert "Add Kiera to this check" in words(again.page)
    again.send()
    assert sick.sickness("Kiera") == (2, 5 * HOUR)


def test_someone_who_missed_the_check_can_be_added(sick, referee):
    sick.add(Newcomer("Yan", 7))
    dice = {f"jump_{purpose}": total for purpose, total in bout(3, 2).items()}
    dialog(sick, referee, "Yan").send(**dice)
    assert sick.sickness("Yan") == (3, 2 * HOUR)


def test_a_result_that_something_has_built_on_offers_no_boxes(sick, referee):
    sick.do(bouts.treat, sick.person("Kiera"), "jump", level=1)
    values = dialog(sick, referee).values
    assert "void_decision" in values
    assert not [name for name in values if name.startswith("jump_")]


def test_a_stale_dialog_takes_up_a_modifier_set_meanwhile(sick, referee):
    old_tab = dialog(sick, referee)
    sick.do(corrections.correct, recorded(sick), Correction(easier={"jump": -2}))
    sick.do(clock.advance, 60)
    again = old_tab.send(void_modifier_by="5")
    assert again.status == 409
    again.send()
    assert (recorded(sick).easier("jump"), recorded(sick).easier("void")) == (-2, 5)


@pytest.mark.parametrize(("second", "score"), [(9, 92), (7, 76)])
def test_a_stat_can_be_corrected_twice_after_a_treatment(sick, referee, second, score):
    sick.do(bouts.treat, sick.person("Kiera"), "jump", level=1)
    dialog(sick, referee).send(stat=10)
    again = dialog(sick, referee)
    assert again.values["stat"] == "10"
    again.send(stat=second)
    kiera = recorded(sick).person
    assert (kiera.stat, kiera.score) == (second, score)


def test_a_stat_that_has_since_been_edited_survives_two_mendings(owner, referee):
    table = Table.start(owner, "starfrontiers").with_crew(Kiera=45)
    table.enter()
    table.do(crew.edit, table.person("Kiera"), table.person("Kiera")._replace(stat=50))
    dialog(table, referee).send(stat=55)
    again = dialog(table, referee)
    assert again.values["stat"] == "55"
    again.send(stat=60)
    kiera = recorded(table).person
    assert (kiera.stat, kiera.score) == (50, 80)


def test_passed_checks_leave_the_entrys_result_within_reach(owner, referee):
    table = Table.start(owner, void_sickness=False).with_crew(Kiera=7)
    table.enter(Kiera=bout(2, 5))
    entry = table.campaign.head
    table.adjust()
    table.adjust()
    uid = table.person("Kiera").uid
    row = referee.get(table.url, {"row": uid})
    assert "Entry 8 against END 7, failed by 1" in words(row)
    assert (
        "Change entry result Change mid-jump check result 1 Change mid-jump check result 2"
        in words(referee.get(f"{table.url}crew/{uid}/menu/"))
    )
    url = f"{table.url}crew/{uid}/result/{entry}/"
    assert url in row.text
    OpenForm(referee, url).send(jump_check=4)
    assert table.sickness("Kiera") is None
