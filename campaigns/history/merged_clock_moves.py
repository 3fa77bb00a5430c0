"""Merging long runs of clock moves, as a fight makes hundreds. The latest few stay separate."""

from collections.abc import Collection, Iterator
from copy import copy

from django.db.models import Q

from campaigns.models import Event
from campaigns.models.querysets import EventQuerySet
from campaigns.state import CampaignState

MOVES_KEPT_APART = 10
READ_AT_ONCE = 16


def newest_first(
    state: CampaignState, first: int, last: int, ship_ids: Collection[int] = ()
) -> Iterator[Event]:
    """The events from `last` back to `first`. With `ship_ids`, other ships' jumps are left out."""
    events = state.events()
    if ship_ids:
        events = events.filter(Q(jump_number=None) | Q(ship_id__in=ship_ids))
    if last == state.up_to and not ship_ids:
        unread = [copy(event) for event in state.latest_events if event.pk >= first]
    else:
        unread = _latest(events, first, last)
    moves_in_a_row = 0
    while unread:
        event = unread.pop(0)
        earliest = event  # The earliest of the events merged into this one.
        if event.kind == Event.Kind.CLOCK and not event.note:
            moves_in_a_row += 1
        else:
            moves_in_a_row = 0
        if moves_in_a_row == MOVES_KEPT_APART:
            earliest = _first_of_run(state, events, event, first)
            event.elapsed = event.time - (earliest.time - earliest.elapsed)
            moves_in_a_row = 0
            unread = []
        yield event
        if not unread and earliest.pk > first:
            unread = _latest(events, first, earliest.pk - 1)


def _first_of_run(state: CampaignState, events: EventQuerySet, move: Event, first: int) -> Event:
    """A run begins after any other event, a free note, or the start of a game session.

    The very first event stays apart too, because a heading takes its date from it.
    """
    events = events.between(first, move.pk)
    other = events.exclude(kind=Event.Kind.CLOCK, note="").last() or events.earliest("id")
    breaks = [other.pk]
    breaks += [note.after for note in state.setup.notes if note.after < move.pk]
    breaks += [session.after for session in state.setup.sessions if session.after < move.pk]
    return events.filter(id__gt=max(breaks)).first() or move


def _latest(events: EventQuerySet, first: int, last: int) -> list[Event]:
    return list(events.between(first, last).reverse()[:READ_AT_ONCE])
