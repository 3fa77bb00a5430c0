"""Placing standalone notes and game sessions, which are not events, among the log's events."""

from bisect import bisect_left
from collections import deque
from typing import NamedTuple

from campaigns.history.entry import NOTE, Entry
from campaigns.history.selection import Selection
from campaigns.models import GameSession, LogNote
from campaigns.state.visibility import Visibility


class Sessions:
    def __init__(self, sessions: list[GameSession]) -> None:
        self._sessions = sessions
        self._names = {session.pk: session.name for session in sessions}

    @classmethod
    def known_to(cls, visibility: Visibility) -> "Sessions":
        if not visibility.sees_sessions:
            return cls([])
        return cls(visibility.state.setup.sessions)

    def name_at(self, event: int) -> str:
        begun = bisect_left(self._sessions, event, key=lambda session: session.after)
        if begun:
            return self._sessions[begun - 1].name
        return ""

    def name_for(self, note: LogNote) -> str:
        return self._names.get(note.session_id, "")


class PlacedNote(NamedTuple):
    after: int
    note: LogNote


class Notes:
    """A selection's notes, handed out as the log reaches each."""

    def __init__(self, visibility: Visibility, selection: Selection, sessions: Sessions) -> None:
        self.visibility = visibility
        self.sessions = sessions
        self._waiting: deque[PlacedNote] = deque()
        # Notes are not tied to a character, so one person's log has none.
        if selection.person_id:
            return
        head = visibility.state.head
        for note in visibility.state.setup.notes:
            # A note written after an event that is now undone is shown at the end of the log.
            after = min(note.after, head)
            if selection.has_note(note, after) and visibility.shows_log_note(note):
                self._waiting.append(PlacedNote(after, note))

    def before(self, event: int, time: int) -> list[Entry]:
        """Take the waiting notes that were written before `event`, as entries dated `time`."""
        entries = []
        while self._waiting and self._waiting[0].after < event:
            entries.append(self._entry(self._waiting.popleft().note, time))
        return entries

    def _entry(self, note: LogNote, time: int) -> Entry:
        entry = Entry(NOTE, time, "Note", note=note.text, session=self.sessions.name_for(note))
        if self.visibility.sees_event_ids:
            entry.note_id = note.pk
            entry.private = not note.public
        return entry
