"""A write reaches its own campaign and its own row, keeps its note, and is counted."""

import operator
from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from campaigns import limits
from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    crew,
    deletion,
    jumps,
    misjump,
    notes,
    outside_log,
    routes,
    undo_redo,
)
from campaigns.actions.context import Note, Refused, Stale
from campaigns.actions.crew_input import TableInput
from campaigns.actions.perform import perform
from campaigns.models import Campaign, Character, Event, RollRequest
from campaigns.state.stamps import MODELS_OF
from tests.support.phones import ask_phones
from tests.support.tables import Table

HOUR = 3600


@pytest.fixture
def other(owner, table):
    """A second campaign, begun after the first."""
    return Table.start(owner, "classic").with_crew(Yan=5)


def logged_notes(table):
    return [entry.note for entry in table.entries() if entry.note]


def test_two_campaigns_played_in_turn_keep_their_own_clock_rules_and_undo(table, other):
    other.do(clock.advance, 5 * HOUR)
    table.do(clock.advance, HOUR)
    other.do(clock.advance, 5 * HOUR)
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    assert (table.state.clock, table.state.rules.game) == (HOUR, "mongoose")
    assert table.campaign.events.filter(pk=table.campaign.head).exists()
    table.do(undo_redo.undo)
    table.do(undo_redo.redo)
    assert (table.state.clock, other.state.clock) == (HOUR, 10 * HOUR)


@pytest.mark.both_databases
def test_deleting_a_campaign_leaves_the_others_whole(table, other):
    deletion.delete(other.campaign)
    assert list(Campaign.objects.all()) == [table.campaign]
    assert (table.state.clock, table.campaign.link_on) == (0, True)
    assert table.person("Kiera").score == 76


def test_a_deletion_that_is_stopped_half_way_is_finished_later(table, monkeypatch):
    def stop(self):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Campaign, "delete", stop)
        with pytest.raises(KeyboardInterrupt):
            deletion.delete(table.campaign)
    assert not Campaign.objects.get().link_on
    deletion.delete_leftovers()
    assert not Campaign.objects.exists()


def test_tidying_up_takes_an_abandoned_restore_and_never_a_campaign_left_idle(owner, table):
    long_ago = timezone.now() - timedelta(days=30)
    Campaign.objects.update(played_at=long_ago)
    Campaign.objects.create(owner=owner, name="Abandoned", played_at=long_ago)
    Campaign.objects.create(owner=owner, name="Being restored", played_at=timezone.now())
    deletion.delete_leftovers()
    assert {each.name for each in Campaign.objects.all()} == {"The Long Haul", "Being restored"}


def test_finishing_a_request_for_dice_leaves_another_campaigns_open(table, other):
    ask_phones(table)
    ask_phones(other)
    table.enter()
    assert RollRequest.objects.get(ended_by=None).campaign == other.campaign


def test_a_form_from_before_the_last_action_is_stale(table):
    version = table.campaign.version
    table.do(clock.advance, HOUR)
    with pytest.raises(Stale, match="moved on"):
        perform(table.campaign, lambda context: clock.advance(context, HOUR), version=version)


@pytest.mark.both_databases
def test_an_action_reads_what_it_has_just_written_however_it_wrote_it(table):
    def rename_and_read(context):
        before = [person.name for person in context.state.people.values()]
        Character.objects.filter(name="Kiera").update(name="Kira")
        return before, [person.name for person in context.state.people.values()]

    assert perform(table.campaign, rename_and_read) == (["Kiera", "Oskar"], ["Kira", "Oskar"])
    assert table.person("Kira").stat == 7


@pytest.mark.both_databases
def test_jumps_the_clock_and_undo_leave_the_setup_cached(table):
    table.do(routes.plan, table.ship(), ["Efate"])
    characters = table.state.setup.characters
    table.do(jumps.execute_and_arrive, table.ship())
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    assert table.state.setup.characters is characters


def test_an_action_leaves_cached_whatever_it_did_not_write(table):
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.enter()

    def parts(state):
        return state.ships, state.people, state.recent, state.ports_ahead(table.ship())

    before = parts(table.state)
    table.do(clock.advance, HOUR)
    assert list(map(operator.is_, before, parts(table.state))) == [True, True, True, True]
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR)
    assert list(map(operator.is_, before, parts(table.state))) == [True, True, False, True]
    table.do(outside_log.edit_identity, table.person("Kiera"), name="Kira")
    assert list(map(operator.is_, before, parts(table.state))) == [True, False, False, True]


def test_every_table_of_a_campaign_has_a_stamp_to_replace():
    stamped = {model for models in MODELS_OF.values() for model in models}
    assert set(apps.get_app_config("campaigns").get_models()) - stamped == {Campaign, Event}


def test_two_actions_of_one_transaction_can_be_undone_apart(table):
    def two_hours(context):
        clock.advance(context, HOUR)
        context.begin_next_action()
        clock.advance(context, HOUR)

    table.do(two_hours)
    table.do(undo_redo.undo)
    assert table.state.clock == HOUR


def test_editing_or_deleting_a_note_leaves_the_others(table):
    for text in ("First", "Second", "Third"):
        table.do(notes.add, Note(text))
    table.do(notes.edit, table.campaign.notes.get(text="First"), Note("Edited"))
    table.do(notes.delete, table.campaign.notes.get(text="Second"))
    assert logged_notes(table) == ["Edited", "Third"]


def test_an_earlier_note_stays_where_it_was_when_redo_ends(table):
    table.do(notes.add, Note("At the start"))
    table.do(clock.advance, HOUR)
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    table.do(clock.advance, 5 * HOUR)
    assert [entry.time for entry in table.entries() if entry.note] == [0]


def test_renaming_a_game_session_leaves_the_others(table):
    table.do(lambda context: context.start_session("Shore leave"))
    table.do(clock.advance, HOUR)
    table.do(lambda context: context.start_session("The heist"))
    table.do(outside_log.rename_session, table.campaign.sessions.get(name="The heist"), "The job")
    names = table.campaign.sessions.order_by("id").values_list("name", flat=True)
    assert list(names) == ["Session 1", "Shore leave", "The job"]


def test_every_action_keeps_its_note_even_with_nothing_else_to_say(table):
    kiera = table.person("Kiera")
    table.do(crew.edit, kiera, kiera, note=Note("Edit"))
    table.do(bouts.impose, kiera, "jump", 2, HOUR)
    table.do(bouts.treat, kiera, "jump", level=1, note=Note("Treatment"))
    table.do(jumps.execute, table.ship(), table_input=TableInput(note=Note("Entry")))
    table.do(jumps.adjust, table.ship(), TableInput(note=Note("Adjustment")))
    table.do(misjump.replot, table.ship(), jumps.Course(), Note("Replot"))
    assert logged_notes(table) == ["Edit", "Treatment", "Entry", "Adjustment", "Replot"]


def test_ships_that_jump_together_write_each_note_once(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.join(0, 1)
    for step, text in ((jumps.execute, "In"), (jumps.adjust, "On"), (jumps.exit_jump, "Out")):
        table.do(step, table.ship(), table_input=TableInput(note=Note(text)))
    written = table.campaign.events.exclude(note="").order_by("id").values_list("note", flat=True)
    assert list(written) == ["In", "On", "Out"]


@pytest.mark.parametrize("public", [False, True])
def test_an_actions_note_is_public_only_if_the_referee_said_so(table, public):
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR, note=Note("Poison", public))
    assert table.campaign.events.latest("id").note_public is public


def test_an_edit_that_changes_nothing_leaves_redo_open(table):
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    table.do(crew.edit, table.person("Kiera"), table.person("Kiera"))
    table.do(undo_redo.redo)
    assert table.state.clock == HOUR


def test_a_hold_outlasts_later_actions_until_it_is_revealed_once(table):
    table.hold()
    table.enter()
    table.do(clock.advance, HOUR)
    assert table.campaign.held
    table.reveal()
    with pytest.raises(Refused, match="Nothing is being held"):
        table.reveal()


def test_what_is_undone_or_deleted_gives_its_room_in_the_log_back(table, monkeypatch):
    before = table.campaign.records
    table.enter()
    table.do(undo_redo.undo)
    table.do(clock.advance, HOUR)
    table.do(notes.add, Note("Soon gone"))
    table.do(notes.delete, table.campaign.notes.get())
    monkeypatch.setattr(limits, "RECORDS", before + 2)
    table.do(clock.advance, HOUR)
    with pytest.raises(Refused, match="log is full"):
        table.do(clock.advance, HOUR)


def test_redo_of_a_whole_jump_stops_short_of_another_campaigns_events(table, other):
    table.do(jumps.execute_and_arrive, table.ship())
    head = table.campaign.head
    other.do(clock.advance, HOUR)
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    table.do(undo_redo.undo)
    table.do(undo_redo.redo)
    assert (table.campaign.head, table.state.clock) == (head, 168 * HOUR)


def test_undo_takes_back_a_change_of_rules(table):
    table.do(campaigns.change_rules, replace(table.state.rules, void_loss=5))
    table.do(undo_redo.undo)
    assert table.state.rules.void_loss == 1


def test_someone_added_under_a_hold_can_be_renamed(table):
    table.hold()
    table.enter()
    table.with_crew(Yan=5)
    table.do(outside_log.edit_identity, table.person("Yan"), name="Zed")
    assert table.person("Zed").stat == 5


def test_ports_ahead_count_towards_a_full_log_until_they_are_dropped(table):
    before = table.campaign.records
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye"])
    table.do(routes.plan, table.ship(), ["Pixie"])
    assert table.campaign.records - before == 1


def test_an_edit_is_logged_in_words_and_names_its_character(table):
    kiera = table.person("Kiera")
    table.do(crew.edit, kiera, kiera._replace(stat=9))
    assert [remark for _, remark in table.entries()[-1].remarks] == [
        "END 7 → 9. Void score set to 92"
    ]
    assert table.campaign.events.latest("id").character_id == kiera.id


def test_a_move_names_its_character_only_if_there_is_just_one(table):
    kiera, oskar = table.person("Kiera"), table.person("Oskar")
    table.do(crew.move, [kiera, oskar], None)
    assert table.campaign.events.latest("id").character_id is None
    table.do(crew.move, [table.person("Kiera")], table.ship())
    assert table.campaign.events.latest("id").character_id == kiera.id


def test_unless_asked_a_check_is_not_held_and_its_note_is_private(table):
    table.do(jumps.execute, table.ship(), table_input=TableInput(note=Note("Sabotage")))
    assert not table.campaign.held
    assert not table.campaign.events.get(note="Sabotage").note_public
