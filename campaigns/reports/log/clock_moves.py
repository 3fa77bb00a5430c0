"""A long fight is hundreds of moves of the clock. All but the latest are read as one."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import QuerySet

from campaigns.models import Event, GameSession, LogNote

MOVES_KEPT_APART = 10
COLUMNS = [field.attname for field in Event._meta.concrete_fields]
ID, KIND, ELAPSED, NOTE = map(COLUMNS.index, ("id", "kind", "elapsed", "note"))


def newest_first(events: QuerySet[Event]) -> Iterator[Event]:
    """It reads only as far as is asked, and builds no model for a move that joins another."""
    clock = Event.Kind.CLOCK.value
    later = None
    moves = 0
    marked = None
    for row in events.reverse().values_list(*COLUMNS).iterator(chunk_size=50):
        if row[KIND] == clock and not row[NOTE]:
            moves += 1
        else:
            moves = 0
        if later and moves > MOVES_KEPT_APART:
            if marked is None:
                marked = _followed_by_something(later.campaign_id)
            if row[ID] not in marked:
                later.elapsed += row[ELAPSED]
                continue
        if later:
            yield later
        later = Event.from_db(connection.alias, COLUMNS, row)
    if later:
        yield later


def _followed_by_something(campaign_id: int) -> set[int]:
    """The events after which a note was written, or a game session began."""
    notes = LogNote.objects.filter(campaign_id=campaign_id).values_list("after", flat=True)
    sessions = GameSession.objects.filter(campaign_id=campaign_id).values_list("after", flat=True)
    return {*notes, *sessions}
