"""A long fight is hundreds of moves of the clock. All but the latest few are read as one."""

from collections.abc import Iterator

from django.db.models import Max, QuerySet

from campaigns.models import Event, GameSession, LogNote

MOVES_KEPT_APART = 10


def newest_first(events: QuerySet[Event]) -> Iterator[Event]:
    """It reads only as far as is asked."""
    while True:
        moves = 0
        for event in events.reverse().iterator(chunk_size=25):
            is_plain_move = event.kind == Event.Kind.CLOCK and not event.note
            moves = moves + 1 if is_plain_move else 0
            if moves == MOVES_KEPT_APART:
                break
            yield event
        else:
            return
        first = _first_of_run(events, event)
        event.elapsed = event.time - (first.time - first.elapsed)
        yield event
        events = events.filter(id__lt=first.pk)


def _first_of_run(events: QuerySet[Event], move: Event) -> Event:
    """A run begins after any other event, a free note, or the start of a game session.

    The very first event stays apart too, because a heading takes its date from it.
    """
    earlier = events.filter(id__lt=move.pk).values_list("id", flat=True)
    breaks = [earlier.exclude(kind=Event.Kind.CLOCK, note="").last() or earlier.first() or 0]
    for model in (LogNote, GameSession):
        before = model.objects.filter(campaign_id=move.campaign_id, after__lt=move.pk)
        breaks.append(before.aggregate(latest=Max("after", default=0))["latest"])
    return events.filter(id__gt=max(breaks)).earliest("id")
