"""What an action works with: the locked campaign, its dice, and the means to append to its log."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from campaigns import limits
from campaigns.models import (
    Campaign,
    CharacterRevision,
    Event,
    LogRow,
    Modifier,
    WaitingRow,
    bulk,
)
from campaigns.models.ashore import mark_who_is_ashore
from campaigns.state import CampaignState, state_of

# After this long without an action, the next one begins a new game session by itself.
SESSION_GAP = timedelta(hours=8)


class Refused(Exception):
    """The action was not taken, for a reason that a referee can read."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            "The game had already moved on (a double click, Back or another tab), so nothing was "
            "done twice. This is how things stand now."
        )


class Note(NamedTuple):
    text: str = ""
    public: bool = False


NO_NOTE = Note()


class ActionContext:
    def __init__(self, campaign: Campaign, rng: random.Random) -> None:
        self.campaign = campaign
        self.rng = rng
        self.appended = False

    @property
    def state(self) -> CampaignState:
        return state_of(self.campaign)

    def begin_next_action(self) -> None:
        """Start a new undo step, so that later events are not joined to the earlier ones."""
        self.appended = False

    def append(self, kind: str, *, note: Note = NO_NOTE, elapsed: int = 0, **about: Any) -> Event:
        campaign = self.campaign
        time = elapsed
        if campaign.head:  # The first event has no clock before it.
            time += self.state.clock
        if not self.appended:
            self._end_redo()
            self._continue_session()
        event = Event.objects.create(
            campaign=campaign,
            kind=kind,
            time=time,
            elapsed=elapsed,
            joined=self.appended,
            note=note.text,
            note_public=note.public and bool(note.text),
            **about,
        )
        campaign.head = event.pk
        campaign.redo_head = event.pk
        self.appended = True
        self.count(1)
        return event

    def write(self, rows: Iterable[LogRow]) -> None:
        by_model: defaultdict[type[LogRow], list[Any]] = defaultdict(list)
        for row in rows:
            by_model[type(row)].append(row)
        for alike in by_model.values():
            self.count(len(alike))
            bulk.insert(alike)
        if revisions := by_model.get(CharacterRevision):
            mark_who_is_ashore([row.character_id for row in revisions])

    def end(self, rows: Sequence[WaitingRow] | Sequence[Modifier], event: Event) -> None:
        """Mark rows, all of one model, as ended by `event`. Undoing it brings them back."""
        if rows:
            type(rows[0]).objects.filter(pk__in=[row.pk for row in rows]).update(ended_by=event)

    def count(self, records: int) -> None:
        self.campaign.records += records
        if self.campaign.records > limits.RECORDS:
            raise Refused(
                f"This campaign's log is full, at {limits.RECORDS:,} records. Download the roster "
                "and carry on in a new campaign."
            )

    def withdraw_notes_on_undone_results(self) -> None:
        """Make held notes on undone events private: they may give away unrevealed results."""
        notes = self.campaign.notes.filter(held=True, after__gt=self.campaign.head)
        notes.update(public=False, held=False)

    def holds(self, note: Note, *, was_known: bool = False) -> bool:
        """Whether a note must wait for Reveal. One that the players have already read need not."""
        return self.campaign.held and note.public and not was_known

    def _end_redo(self) -> None:
        campaign = self.campaign
        if campaign.redo_head > campaign.head:
            self.withdraw_notes_on_undone_results()
            deleted, _ = campaign.events.filter(id__gt=campaign.head).delete()
            campaign.records -= deleted
            campaign.redo_head = campaign.head
            campaign.sessions.filter(after__gt=campaign.head).update(after=campaign.head)
            campaign.notes.filter(after__gt=campaign.head).update(after=campaign.head)

    def _continue_session(self) -> None:
        """Start a game session after a long gap, unless an empty one has just been started."""
        campaign = self.campaign
        now = timezone.now()
        after_a_gap = campaign.played_at is None or now - campaign.played_at > SESSION_GAP
        if after_a_gap and not campaign.sessions.filter(after=campaign.head).exists():
            self.start_session()
        campaign.played_at = now

    def start_session(self, name: str = "") -> None:
        """The session starts after `redo_head`, so undone events stay in their own session."""
        campaign = self.campaign
        name = name or f"Session {campaign.sessions.count() + 1}"
        campaign.sessions.create(name=name, after=campaign.redo_head)
