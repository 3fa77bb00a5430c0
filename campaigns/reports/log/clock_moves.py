"""A long fight is hundreds of moves of the clock. All but the latest few are read as one."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.models import Event, GameSession, LogNote, prepared

MOVES_KEPT_APART = 10
READ_AT_ONCE = 16


def newest_first(campaign_id: int, first: int, last: int) -> Iterator[Event]:
    """The events from `last` back to `first`. It reads only as far as is asked."""
    moves_in_a_row = 0
    unread = _latest(campaign_id, first, last)
    while unread:
        event = unread.pop(0)
        earliest = event  # The first of the events that this one stands for.
        if event.kind == Event.Kind.CLOCK and not event.note:
            moves_in_a_row += 1
        else:
            moves_in_a_row = 0
        if moves_in_a_row == MOVES_KEPT_APART:
            earliest = _first_of_run(event, first)
            event.elapsed = event.time - (earliest.time - earliest.elapsed)
            moves_in_a_row = 0
            unread = []
        yield event
        if not unread:
            unread = _latest(campaign_id, first, earliest.pk - 1)


def _first_of_run(move: Event, first: int) -> Event:
    """A run begins after any other event, a free note, or the start of a game session.

    The very first event stays apart too, because a heading takes its date from it.
    """
    campaign_id = move.campaign_id
    very_first = prepared.first(Event, campaign_id=campaign_id, id__gte=first)
    if very_first is None or very_first.pk == move.pk:
        return move
    breaks = [
        (very_first.pk,),
        *_latest_other_event(campaign_id, first, move.pk),
        *_latest_place(LogNote, campaign_id, move.pk),
        *_latest_place(GameSession, campaign_id, move.pk),
    ]
    (after,) = max(breaks)
    return prepared.first(Event, campaign_id=campaign_id, id__gt=after) or move


def _newest_first(campaign_id: int, first: int, last: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign_id=campaign_id, id__gte=first, id__lte=last)
    return events.order_by("-id")


@prepared.instances
def _latest(campaign_id: int, first: int, last: int) -> QuerySet[Event]:
    return _newest_first(campaign_id, first, last)[:READ_AT_ONCE]


@prepared.tuples
def _latest_other_event(campaign_id: int, first: int, last: int) -> QuerySet[Event, tuple[int]]:
    others = _newest_first(campaign_id, first, last).exclude(kind=Event.Kind.CLOCK, note="")
    return others.values_list("id")[:1]


@prepared.tuples
def _latest_place(
    model: type[LogNote | GameSession], campaign_id: int, before: int
) -> QuerySet[LogNote | GameSession, tuple[int]]:
    earlier = model.objects.filter(campaign_id=campaign_id, after__lt=before)
    return earlier.order_by("-after").values_list("after")[:1]
