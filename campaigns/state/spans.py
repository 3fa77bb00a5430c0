"""Bout rows resolved into the stretches of time for which each one held."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.models import Bout
from campaigns.models.log import LogQuerySet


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


def resolve(bouts: LogQuerySet[Bout], head: int, since: int) -> dict[int, list[BoutSpan]]:
    """Each character's spans that reach `since` or later, oldest first."""
    columns = ("character_id", "event_id", *BoutSpan._fields[:-1])
    # Sorted here: asked to sort, the database prefers the event index and reads all history.
    wanted = bouts.filter(horizon__gte=since).values_list("id", *columns)
    rows = [
        (who, event, BoutSpan(*rest)) for _, who, event, *rest in sorted(wanted) if event <= head
    ]
    latest = {(who, span.track, span.occasion): event for who, event, span in rows}
    spans: defaultdict[int, list[BoutSpan]] = defaultdict(list)
    running: dict[tuple[int, int], int] = {}
    for who, event, span in rows:
        if latest[who, span.track, span.occasion] != event or span.cause == "withdrawn":
            continue
        theirs, bout = spans[who], (who, span.origin if span.track == "void" else 0)
        if (index := running.get(bout)) is not None and theirs[index].end > span.start:
            theirs[index] = theirs[index]._replace(end=span.start, cut=True)
        running[bout] = len(theirs)
        theirs.append(span)
    return {who: [span for span in theirs if span.end >= since] for who, theirs in spans.items()}


def resolve_until(
    bouts: LogQuerySet[Bout], head: int, since: int, until: int | None
) -> dict[int, list[BoutSpan]]:
    """As `resolve`, for spans that start by `until`, without reading all that came after."""
    if until is None:
        return resolve(bouts, head, since)
    found = resolve(bouts.filter(start__lte=until), head, since)
    reach = max((span.end for theirs in found.values() for span in theirs), default=until)
    if reach > until:  # Later rows may have cut these short.
        found = resolve(bouts.filter(start__lte=reach), head, since)
    return {who: [span for span in theirs if span.start <= until] for who, theirs in found.items()}


def active(spans: Iterable[BoutSpan], track: str, moment: int) -> list[BoutSpan]:
    return [span for span in spans if span.track == track and span.start <= moment < span.end]


def worst(spans: Iterable[BoutSpan], track: str, moment: int) -> BoutSpan | None:
    """The bout at a moment; among overlapping Void effects, the one that applies."""
    return max(active(spans, track, moment), key=lambda span: (span.level, span.end), default=None)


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
