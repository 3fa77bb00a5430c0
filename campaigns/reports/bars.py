"""Spans made ready for a chart, and for the list that says the same in words."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.charts.time import Bar
from campaigns.reports.lens import Face, Lens
from campaigns.reports.status import Ailment, ailment
from campaigns.state import Person, Span

CAUSES = {"escalation": "escalated", "imposed": "referee’s ruling", "treated": "treated"}


class Spell(NamedTuple):
    ailment: Ailment
    began: str
    length: str
    cause: str


def bars(lens: Lens, person: Person, face: Face, theirs: Iterable[Span], since: int) -> list[Bar]:
    found = []
    for span in (span for span in theirs if span.level):
        if span.cut and span.start == span.end:
            continue  # Replaced in the second that it began; the list still has it.
        shown = _ailment(lens, person, face, span)
        length = _length(lens, face, span, since)
        brief = shown.badge
        lead = shown.name.removeprefix("Void ") if span.track == "void" and face.details else brief
        end = span.end if face.time_left else min(span.end, lens.state.clock)
        label, title = " · ".join(filter(None, (lead, length))), f"{shown.label} {length}".strip()
        found.append(Bar(span.track, span.level, span.start, end, label, brief, title))
    return found


def spells(
    lens: Lens, person: Person, face: Face, theirs: Iterable[Span], since: int
) -> list[Spell]:
    return [
        Spell(
            _ailment(lens, person, face, span),
            lens.state.rules.date(span.start) if span.start >= since else "earlier",
            _length(lens, face, span, since) or "—",
            CAUSES.get(span.cause, ""),
        )
        for span in sorted(theirs, key=lambda span: span.start)
    ]


def _ailment(lens: Lens, person: Person, face: Face, span: Span) -> Ailment:
    if not span.level:
        return Ailment("cure", "✚", "Cured" if span.cause == "cure" else "Ended", "")
    return ailment(lens.state.rules, person, face, span.track, span.level, span.wording)


def _length(lens: Lens, face: Face, span: Span, since: int) -> str:
    unknown = span.start < since or (span.end > lens.state.clock and not face.time_left)
    return (
        "" if unknown or not span.level else lens.state.rules.calendar.span(span.end - span.start)
    )
