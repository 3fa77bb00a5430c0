"""Which part of the log is wanted."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from django.db.models import Exists, F, OuterRef, QuerySet

from campaigns.event_kinds import JUMP_STARTS
from campaigns.history import merged_clock_moves
from campaigns.models import CharacterRevision, Event, GameSession, Jump, LogNote
from campaigns.models.querysets import EventQuerySet
from campaigns.state import CampaignState
from campaigns.state.past import state_after
from campaigns.state.sessions import last_event_of
from campaigns.state.undo_steps import last_of_action
from campaigns.state.visibility import Visibility


@dataclass(frozen=True)
class Selection:
    """The events from `first` to `last`, perhaps of one ship, one person or a range of jumps."""

    campaign_id: int
    last: int
    first: int = 0
    ship_id: int | None = None
    person_id: int | None = None
    jumps: tuple[int, int] | None = None
    # For a range of jumps: the events during which each ship was making them.
    events_of_ship: Mapping[int, range] = field(default_factory=dict)
    session_id: int | None = None
    # Notes can be written before a game session's first event. Only its first page has those.
    starts_with_session: bool = False
    # Each skip ahead is one entry, and jumps that ships made together count as one.
    folds_skips: bool = False
    keeps_every_clock_move: bool = False
    # These ships' events are read as they move the clock, but never begin a page or a fold.
    hidden_ships: frozenset[int] = frozenset()

    @classmethod
    def of(cls, state: CampaignState) -> Self:
        return cls(state.campaign_id, state.head, hidden_ships=state.hidden_ships.ids)

    def within(self, first: int, last: int) -> Self:
        narrowed = self
        if first > self.first:
            narrowed = replace(narrowed, first=first, starts_with_session=False)
        if last < self.last:
            narrowed = replace(narrowed, last=last)
        return narrowed

    def nothing(self) -> Self:
        return replace(self, first=self.last + 1, starts_with_session=False)

    def events(self) -> EventQuerySet:
        return Event.objects.filter(campaign_id=self.campaign_id).between(self.first, self.last)

    def visible_events(self) -> EventQuerySet:
        return self.events().exclude(ship_id__in=self.hidden_ships)

    def events_to_show(self, state: CampaignState) -> list[Event]:
        """The events to describe. A folded skip replaces its joined events and takes their time."""
        events = []
        first = self.first
        if self.folds_skips:
            for skip in self.visible_events().filter(kind=Event.Kind.SKIP):
                last = last_of_action(skip)
                skip.elapsed = last.time - skip.time
                skip.time = last.time
                events += [*self._events_between(state, first, skip.pk - 1), skip]
                first = last.pk + 1
        return events + self._events_between(state, first, self.last)

    def _events_between(self, state: CampaignState, first: int, last: int) -> list[Event]:
        if self.keeps_every_clock_move:
            return list(self.within(first, last).events())
        return list(merged_clock_moves.newest_first(state, first, last))[::-1]

    def at_the_end(self, visibility: Visibility) -> Visibility:
        """The same viewer's Visibility, as of the selection's last event."""
        state = visibility.state
        last = state.events().as_of(self.last).last() if self.last < state.head else None
        return replace(visibility, state=state_after(state, last)) if last else visibility

    def covers(self, ship_id: int | None, event: int) -> bool:
        """Whether what happened at an event is wanted, aboard a ship or ashore."""
        if self.ship_id not in (None, ship_id):
            return False
        if self.jumps and ship_id:
            return event in self.events_of_ship.get(ship_id, ())
        return True

    def has_note(self, note: LogNote, after: int) -> bool:
        """Whether the selection includes a note that is placed after event `after`."""
        if self.session_id not in (None, note.session_id) or after > self.last:
            return False
        return self.starts_with_session or self.first <= after

    def of_session(self, state: CampaignState, session: GameSession) -> Self:
        first = session.after + 1
        last = last_event_of(state, session)
        narrowed = self.within(first, last)
        return replace(narrowed, session_id=session.pk, starts_with_session=first >= self.first)

    def of_jumps(self, lowest: int, highest: int) -> Self:
        """For each ship, from its first jump in the range until it begins a later one."""
        in_range = self.starts().filter(jump_number__range=(lowest, highest))
        openings: dict[int, int] = {}
        for event, ship_id in in_range.values_list("id", "ship_id"):
            openings.setdefault(ship_id or 0, event)
        if not openings:
            return self.nothing()
        events_of_ship = {}
        for ship_id, opening in openings.items():
            following = self.starts().filter(ship_id=ship_id, jump_number__gt=highest).first()
            stop = self.last + 1
            if following:
                stop = _leaders_start(following).pk
            events_of_ship[ship_id] = range(opening, stop)
        last = max(events[-1] for events in events_of_ship.values())
        narrowed = self.within(min(openings.values()), last)
        return replace(narrowed, jumps=(lowest, highest), events_of_ship=events_of_ship)

    def page(self, back: int, jumps: int) -> tuple[Self, bool]:
        """A page of whole jumps, counted from the latest, and whether there is an earlier one.

        Pages break only where a visible ship's jump begins, so the breaks leak no secret.
        """
        skipped = back * jumps
        starts = list(islice(self._newest_starts(), min(skipped + jumps + 1, self.last)))
        if back and len(starts) <= skipped:
            return self.nothing(), False
        last = self.last
        if back:
            last = starts[skipped - 1] - 1
        has_earlier = len(starts) > skipped + jumps
        first = 0
        if has_earlier:
            first = starts[skipped + jumps - 1]
        return self.within(first, last), has_earlier

    def starts(self) -> QuerySet[Event]:
        """The events that begin a jump."""
        if self.folds_skips:
            actions = self.visible_events().action_starts()
            return actions.filter(kind__in=[*JUMP_STARTS, Event.Kind.SKIP])
        starts = self.visible_events().jump_starts()
        if self.ship_id:
            return starts.filter(ship_id=self.ship_id)
        return starts

    def count_jumps(self, up_to: int) -> int:
        return self.visible_events().jump_starts()[:up_to].count()

    def section_starts(self) -> QuerySet[Event]:
        """Ships that jump together share a section, which the first of them begins."""
        if self.ship_id or self.folds_skips:
            return self.starts()
        led = Jump.objects.filter(event=OuterRef("pk"), leader_id__isnull=False)
        return self.starts().exclude(Exists(led.exclude(leader_id=F("ship_id"))))

    def _newest_starts(self) -> Iterator[int]:
        """Newest first. One person's log counts only the jumps that they made."""
        moves: list[tuple[int, int | None]] = []
        events = self.section_starts()
        if self.person_id or len(self.events_of_ship) == 1:
            events = self.starts()  # Their ship may have followed another.
        if self.person_id:
            revisions = CharacterRevision.objects.filter(character=self.person_id)
            moves = list(revisions.as_of(self.last).values_list("event_id", "ship_id"))
        starts = events.reverse().values_list("id", "ship_id")
        for event, ship_id in starts.iterator(chunk_size=50):
            if self.person_id:
                moves_made = bisect_left(moves, event, key=lambda move: move[0])
                if not moves_made or moves[moves_made - 1][1] != ship_id:
                    continue
            if self.covers(ship_id, event):
                yield event


def _leaders_start(start: Event) -> Event:
    """The leader's start of the same jump, so that a range never splits a squadron's events."""
    leader_id = Jump.objects.get(event=start).leader_id
    if leader_id is None:
        return start
    starts = Event.objects.filter(ship_id=leader_id).jump_starts().as_of(start.pk)
    return starts.latest("id")
