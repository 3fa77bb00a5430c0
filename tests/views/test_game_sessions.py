"""A note belongs to the game session that it was written for, and never starts one."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.actions import clock, undo_redo
from campaigns.models import Campaign
from tests.campaign_file import files
from tests.support import board
from tests.support.tables import bout, words


def start(table, referee, name=""):
    return table.post(referee, "sessions/start/", name=name)


def note(table, referee, text):
    table.post(referee, "log/notes/add/", text=text)


def wait(**time):
    Campaign.objects.update(played_at=F("played_at") - timedelta(**time))


def notes_by_session(table, referee):
    """As each session's printout has them. The whole log must agree."""
    texts = list(table.campaign.notes.values_list("text", flat=True))
    found = {}
    for session in table.campaign.sessions.order_by("id"):
        printout = words(referee.get(f"{table.url}log/print/?copy=referee&session={session.pk}"))
        found[session.name] = [text for text in texts if text in printout]
    in_the_log = [(entry.session, entry.note) for entry in table.entries() if entry.note_id]
    assert sorted(in_the_log) == sorted((name, text) for name in found for text in found[name])
    return found


def test_a_session_with_only_a_note_is_kept(table, referee, owner):
    start(table, referee, "Shore leave")
    note(table, referee, "Oskar lost the air/raft")
    start(table, referee, "The heist")
    note(table, referee, "The vault is empty")
    table.enter()
    expected = {
        "Session 1": [],
        "Shore leave": ["Oskar lost the air/raft"],
        "The heist": ["The vault is empty"],
    }
    assert notes_by_session(table, referee) == expected
    assert notes_by_session(files.restored(owner, files.downloaded(table)), referee) == expected


@pytest.mark.parametrize("undos", [1, 2])
def test_undo_leaves_a_note_in_its_session(table, referee, undos):
    table.do(clock.advance, 60)
    start(table, referee, "The heist")
    table.enter()
    note(table, referee, "The alarm goes")
    expected = {"Session 1": [], "The heist": ["The alarm goes"]}
    for _ in range(undos):
        table.do(undo_redo.undo)
    assert notes_by_session(table, referee) == expected
    assert "The alarm goes" in board.for_your_eyes(referee.get(table.url).text)
    table.do(clock.advance, 60)
    assert notes_by_session(table, referee) == expected


def test_a_note_next_morning_starts_no_session_and_play_that_evening_does(table, referee):
    table.enter()
    wait(hours=12)
    note(table, referee, "Kiera owes a favour")
    assert notes_by_session(table, referee) == {"Session 1": ["Kiera owes a favour"]}
    table.leave()
    assert notes_by_session(table, referee) == {
        "Session 1": ["Kiera owes a favour"],
        "Session 2": [],
    }


def test_a_session_prepared_days_ahead_is_the_one_that_is_played(table, referee):
    start(table, referee, "The heist")
    note(table, referee, "The vault is empty")
    wait(days=4)
    table.enter()
    assert notes_by_session(table, referee) == {
        "Session 1": [],
        "The heist": ["The vault is empty"],
    }


def test_the_button_says_that_it_did_and_brings_up_last_time(table, referee):
    table.enter(Kiera=bout(2, 5))
    assert start(table, referee, "The heist").url == table.url
    assert (
        "“The heist” has started. Read aloud Copy for chat Last time One jump. Kiera had the worst"
    ) in words(referee.get(table.url))
    note(table, referee, "The vault is empty")
    assert "The vault is empty" in board.for_your_eyes(referee.get(table.url).text)
    table.leave()
    assert "Last time" not in words(referee.get(table.url))


def test_last_time_passes_over_a_session_that_was_left_empty(table, referee):
    start(table, referee, "Shore leave")
    note(table, referee, "Oskar lost the air/raft")
    start(table, referee, "A slip")
    start(table, referee, "The heist")
    assert "Shore leave Private note: Oskar lost" in board.for_your_eyes(
        referee.get(table.url).text
    )


def test_redone_play_stays_in_the_session_in_which_it_was_played(table, referee):
    table.enter()
    table.do(undo_redo.undo)
    start(table, referee, "The heist")
    table.do(undo_redo.redo)
    assert {entry.session for entry in table.entries()} == {"Session 1"}
