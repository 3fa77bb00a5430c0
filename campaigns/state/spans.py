"""Bout rows resolved into the stretches of time for which each one held."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Max

from campaigns.choices import Track
from campaigns.models import Bout
from campaigns.models.querysets import BoutQuerySet


class BoutSpan(NamedTuple):
    """A level over [start, end). Level 0 marks a cure, and has no length."""

    track: str
    level: int
    start: int
    end: int
    wording: str = ""
    cause: str = ""
    occasion: int = 0
    origin: int = 0
    cut: bool = False  # A later row ended it early.


# Each field of a span is a column of Bout, except the last, `cut`, which `read` works out.
COLUMNS = ("id", "character_id", "event_id", *BoutSpan._fields[:-1])
BY_SEVERITY = attrgetter("level", "end")


def read(bouts: BoutQuerySet, head: int, since: int) -> dict[int, list[BoutSpan]]:
    """Each character's spans that reach `since` or later, oldest first.

    Bout rows are never updated, so later rows overrule earlier ones, in two ways.

    A correction replaces a row outright, as if it had never been written. Those rows are dropped
    first, by `_uncorrected`.

    An escalation, a treatment or a cure takes over from its own start. What went before did
    happen, so it is kept, but cut short there. For example, level 2 from 1:00 to 9:00, and then
    level 3 from 4:00 to 6:00, give level 2 from 1:00 to 4:00 and level 3 from 4:00 to 6:00.

    A character has one bout of Jump sickness at a time, so each such row takes over from the one
    before. Void effects overlap, so a Void row takes over only from one with the same origin.
    """
    void = Track.VOID.value  # Looked up once, because the loop can run for thousands of rows.
    spans: defaultdict[int, list[BoutSpan]] = defaultdict(list)
    # For each bout, where its latest span is in the character's list.
    latest_index: dict[tuple[int, int | None], int] = {}
    for character_id, span in _uncorrected(bouts.reaching(since), head):
        theirs = spans[character_id]
        origin = None
        if span.track == void:
            origin = span.origin
        bout = (character_id, origin)
        index = latest_index.get(bout)
        if index is not None and theirs[index].end > span.start:
            theirs[index] = theirs[index]._replace(end=span.start, cut=True)
        latest_index[bout] = len(theirs)
        theirs.append(span)

    recent = {}
    for character_id, theirs in spans.items():
        recent[character_id] = [span for span in theirs if span.end >= since]
    return recent


def _uncorrected(bouts: BoutQuerySet, head: int) -> Iterator[tuple[int, BoutSpan]]:
    """The rows in force that no correction has replaced, in log order, each with its character."""
    in_force = []
    # A correction has the occasion of the row that it replaces, and a later event.
    last_event = {}
    # Sorted here: asked to sort, the database prefers the event index and reads all history.
    for _, character_id, event_id, *columns in sorted(bouts.values_list(*COLUMNS)):
        if event_id <= head:
            span = BoutSpan(*columns)
            in_force.append((character_id, event_id, span))
            last_event[character_id, span.track, span.occasion] = event_id

    withdrawn = Bout.Cause.WITHDRAWN.value
    for character_id, event_id, span in in_force:
        is_last = event_id == last_event[character_id, span.track, span.occasion]
        if is_last and span.cause != withdrawn:
            yield character_id, span


def read_until(
    bouts: BoutQuerySet, head: int, since: int, until: int | None
) -> dict[int, list[BoutSpan]]:
    """As `read`, for spans that start by `until`, without reading all that came after."""
    if until is None:
        return read(bouts, head, since)
    # Rows that start before the last of these ends may have cut them short.
    begun = bouts.reaching(since).filter(start__lte=until)
    last_end = begun.aggregate(last=Max("end", default=until))["last"]
    by_person = read(bouts.filter(start__lte=max(until, last_end)), head, since)
    started = {}
    for character_id, theirs in by_person.items():
        started[character_id] = [span for span in theirs if span.start <= until]
    return started


def active(spans: Iterable[BoutSpan], track: str, moment: int) -> list[BoutSpan]:
    return [span for span in spans if span.track == track and span.start <= moment < span.end]


def worst(spans: Iterable[BoutSpan], track: str, moment: int) -> BoutSpan | None:
    """The bout at a moment; among overlapping Void effects, the one that applies."""
    running = active(spans, track, moment)
    if not running:
        return None
    return max(running, key=BY_SEVERITY)


def episodes(spans: Iterable[BoutSpan], track: str) -> list[BoutSpan]:
    """Unbroken stretches of sickness. Each is its first span, stretched to the last one's end."""
    joined: list[BoutSpan] = []
    for span in spans:
        if span.track != track or not span.level:
            continue
        if joined and span.start <= joined[-1].end:
            if span.end >= joined[-1].end:
                joined[-1] = joined[-1]._replace(end=span.end, cut=span.cut)
        else:
            joined.append(span)
    return joined
