"""Reading the log in order: events, recoveries, symptoms and notes, a section for each jump."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import F, Max

from campaigns.history.entry import SYMPTOMS, Entry, Section
from campaigns.history.event_entries import EventEntries, by_name
from campaigns.history.notes import Notes, Sessions
from campaigns.history.outcomes import Outcome
from campaigns.history.rows import Rows
from campaigns.history.selection import Selection
from campaigns.history.symptoms import Symptoms
from campaigns.history.whereabouts import Whereabouts
from campaigns.models import Event
from campaigns.models.querysets import BoutQuerySet
from campaigns.server import traffic
from campaigns.state import BoutSpan, spans
from campaigns.state.visibility import Visibility

# Jumps are read from the database a few at once, and fewer of them for a crowd.
MOST_JUMPS_AT_ONCE = 10
MOST_PEOPLE_AT_ONCE = 1000


def sections(
    visibility: Visibility, selection: Selection, *, every_roll: bool = False
) -> Iterator[Section]:
    """Oldest first. However long the log, only a few jumps are in memory at once."""
    selection = selection.within(0, visibility.state.head)
    if every_roll:
        selection = replace(selection, folds_skips=False)
    reader = Reader(visibility, selection, Sessions.known_to(visibility))
    aboard = sum(1 for person in visibility.state.people.current.values() if person.ship_id)
    at_once = min(max(MOST_PEOPLE_AT_ONCE // max(aboard, 1), 1), MOST_JUMPS_AT_ONCE)
    starts = list(selection.section_starts().values_list("id", flat=True))
    first = selection.first
    for following in [*starts[at_once::at_once], selection.last + 1]:
        stretch = selection.within(first, following - 1)
        events = stretch.events_to_show(visibility.state)
        yield from reader.read(Rows(visibility.state, stretch, events, every_roll))
        first = following


def entries(
    visibility: Visibility, selection: Selection, *, every_roll: bool = False
) -> list[Entry]:
    all_sections = sections(visibility, selection, every_roll=every_roll)
    return [entry for section in all_sections for entry in section.entries]


class Reader:
    """Reads the stretches of one selection, which must be given in order and without gaps."""

    def __init__(self, visibility: Visibility, selection: Selection, sessions: Sessions) -> None:
        self.visibility = visibility
        self.state = visibility.state
        self.selection = selection
        self.sessions = sessions
        self._whereabouts: Whereabouts | None = None
        self._reach: int | None = None

    def read(self, rows: Rows) -> Iterator[Section]:
        stretch = rows.selection
        events = rows.events
        notes = Notes(self.visibility, stretch, self.sessions)
        if not events:
            yield from SectionBuilder(notes.before(stretch.last + 1, self.state.clock)).finish()
            return
        since = events[0].time - events[0].elapsed
        self.state.people.read_together(rows.people_revised)
        whereabouts = self._whereabouts_at_start(rows)
        event_entries = EventEntries(self.visibility, rows, whereabouts)
        folded = [event for event in events if self._is_folded(event)]
        everyone = self._spans(since, events[-1].time, folded)
        symptoms = Symptoms(self.visibility, whereabouts, everyone, since)

        section = SectionBuilder([])
        for event in events:
            traffic.give_way()
            section.entries += notes.before(event.pk, event.time - event.elapsed)
            is_visible = event.ship_id in self.state.ships
            is_folded = self._is_folded(event)
            if is_folded:
                symptoms.recoveries_before(event)  # Discard recoveries during the skip.
            if is_folded or (is_visible and _starts_section(event, rows)):
                yield from section.finish()
                section = SectionBuilder([])
            if event.elapsed:
                section.end_moment()
            for entry in (*symptoms.recoveries_before(event), event_entries.describe(event)):
                if entry:
                    entry.session = self.sessions.name_at(event.pk)
                    section.add(entry, merges_moves=not self.visibility.sees_order_of_arrival)
            for onset in symptoms.onsets_at(event):
                section.add_onset(onset, event.time, whereabouts.ship_of(onset.person.id))
            if event.spec.describer == "roster":
                for row in rows.revisions[event.pk]:
                    whereabouts.apply(row)
        section.entries += notes.before(stretch.last + 1, events[-1].time)
        yield from section.finish()

    def _is_folded(self, event: Event) -> bool:
        is_skip = event.kind == Event.Kind.SKIP
        return is_skip and self.selection.folds_skips and event.ship_id in self.state.ships

    def _whereabouts_at_start(self, rows: Rows) -> Whereabouts:
        if self._whereabouts is None:
            people = rows.setup_at_start.current_characters.values()
            self._whereabouts = Whereabouts(self.visibility, self.selection, people)
        return self._whereabouts

    def _spans(self, since: int, until: int, folded: list[Event]) -> dict[int, list[BoutSpan]]:
        if since >= self.state.recent_from:
            return self.state.recent
        if until == self.state.clock and not (folded or self.selection.person_id):
            return self.state.spans_since(since)
        bouts = self._bouts()
        for skip in folded:  # Leave out bouts that began and ended within a skip.
            bouts = bouts.not_wholly_within(skip.time - skip.elapsed, skip.time)
        if until < self.state.clock:
            # The bound on the horizon keeps the database from reading all that came later.
            bouts = bouts.filter(start__lte=until, horizon__lte=until + self._longest_reach(since))
        return spans.read(bouts, self.state.head, since)

    def _bouts(self) -> BoutQuerySet:
        if self.selection.person_id:
            return self.state.bouts().filter(character=self.selection.person_id)
        return self.state.bouts().filter(campaign_id=self.state.campaign_id)

    def _longest_reach(self, since: int) -> int:
        """The furthest that a bout's horizon lies beyond its start, from the first stretch on."""
        if self._reach is None:
            bouts = self._bouts().reaching(since)
            longest = Max(F("horizon") - F("start"), default=0)
            self._reach = int(bouts.aggregate(reach=longest)["reach"])
        return self._reach


def _starts_section(event: Event, rows: Rows) -> bool:
    if not event.spec.starts_jump:
        return False
    if rows.selection.ship_id:
        return event.ship_id == rows.selection.ship_id
    return rows.leg(event).leader_id in (None, event.ship_id)


class SectionBuilder:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        # Each ship's latest check in the current second, and an entry for symptoms with no check.
        self._checks: dict[int | None, Entry] = {}
        self._apart: Entry | None = None
        self._onsets_added: set[tuple[int, str, str]] = set()

    def add(self, entry: Entry, *, merges_moves: bool) -> None:
        if merges_moves and self.entries and _move_together(self.entries[-1], entry):
            # Merge the lists, so that players can't tell who was added by hand.
            for movement, people in entry.movers.items():
                together = self.entries[-1].movers[movement] + people
                self.entries[-1].movers[movement] = sorted(together, key=by_name)
            self.entries[-1].remarks += entry.remarks
            self.entries[-1].remarks.sort(key=lambda remark: by_name(remark[0]))
            return
        self.entries.append(entry)
        if entry.tracks and entry.leg:
            self._checks[entry.leg.ship_id] = entry

    def add_onset(self, onset: Outcome, time: int, ship_id: int | None) -> None:
        """Add a symptom to its ship's check in that second, so imposed and rolled look alike."""
        entry = self._checks.get(ship_id)
        key = (id(entry), onset.who.uid, onset.track)
        if entry is None or key in self._onsets_added:  # A second symptom is listed apart.
            self._apart = self._apart or Entry(SYMPTOMS, time, "Symptoms")
            entry = self._apart
        self._onsets_added.add(key)
        entry.outcomes.append(onset)

    def end_moment(self) -> None:
        """Put symptoms with no check last in their second, so that their order leaks nothing."""
        if self._apart:
            self.entries.append(self._apart)
        self._apart = None
        self._checks = {}

    def finish(self) -> Iterator[Section]:
        self.end_moment()
        if self.entries:
            steps = (entry for entry in self.entries if entry.leg)
            yield Section(next(steps, None), self.entries)


def _move_together(earlier: Entry, later: Entry) -> bool:
    if not later.movers or earlier.note or later.note:
        return False
    return earlier.time == later.time and earlier.movers.keys() == later.movers.keys()
