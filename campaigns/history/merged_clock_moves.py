"""Merging long runs of clock moves, as a fight makes hundreds. The latest few stay separate."""

from collections.abc import Collection, Iterator
from copy import copy

from django.db.models import Q

from campaigns.models import Event
from campaigns.models.querysets import EventQuerySet
from campaigns.state import CampaignState
from campaigns.state.campaign import LATEST_EVENTS

MOVES_KEPT_APART = 10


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
        is_a_move = event.kind == Event.Kind.CLOCK and not event.note
        moves_in_a_row = moves_in_a_row + 1 if is_a_move else 0
        if moves_in_a_row == MOVES_KEPT_APART:
            unread = _latest(events, first, _before_the_run(state, events, event, first))
            if unread:
                event.elapsed = event.time - unread[0].time
            moves_in_a_row = 0
        elif not unread and event.pk > first:
            unread = _latest(events, first, event.pk - 1)
        yield event


def _before_the_run(state: CampaignState, events: EventQuerySet, move: Event, first: int) -> int:
    """A run begins after any other event, a free note, or the start of a game session.

    The very first event stays apart too, because a heading takes its date from it.
    """
    earlier = events.between(first, move.pk - 1).values_list("id", flat=True)
    breaks = [earlier.exclude(kind=Event.Kind.CLOCK, note="").last() or earlier.first() or 0]
    breaks += [note.after for note in state.setup.notes if note.after < move.pk]
    breaks += [session.after for session in state.setup.sessions if session.after < move.pk]
    return max(breaks)


def _latest(events: EventQuerySet, first: int, last: int) -> list[Event]:
    return list(events.between(first, last).reverse()[:LATEST_EVENTS])
