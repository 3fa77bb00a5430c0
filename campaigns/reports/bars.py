"""Spans made ready for a chart, and for the list that says the same in words."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.charts.time import Bar
from campaigns.reports.status import Ailment, ailment
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import BoutSpan, CharacterState

CAUSES = {"escalation": "escalated", "imposed": "referee’s ruling", "treated": "treated"}


class Spell(NamedTuple):
    ailment: Ailment
    began: str
    length: str
    cause: str


def bars(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    theirs: Iterable[BoutSpan],
    since: int,
) -> list[Bar]:
    found = []
    for span in (span for span in theirs if span.level):
        if span.cut and span.start == span.end:
            continue  # Replaced in the second that it began; the list still has it.
        shown = _ailment(visibility, person, visible, span)
        length = _length(visibility, visible, span, since)
        brief = shown.badge
        lead = (
            shown.name.removeprefix("Void ") if span.track == "void" and visible.details else brief
        )
        end = span.end if visible.time_left else min(span.end, visibility.state.clock)
        label, title = " · ".join(filter(None, (lead, length))), f"{shown.label} {length}".strip()
        found.append(Bar(span.track, span.level, span.start, end, label, brief, title))
    return found


def spells(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    theirs: Iterable[BoutSpan],
    since: int,
) -> list[Spell]:
    return [
        Spell(
            _ailment(visibility, person, visible, span),
            visibility.state.rules.date(span.start) if span.start >= since else "earlier",
            _length(visibility, visible, span, since) or "—",
            CAUSES.get(span.cause, ""),
        )
        for span in sorted(theirs, key=lambda span: span.start)
    ]


def _ailment(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter, span: BoutSpan
) -> Ailment:
    if not span.level:
        return Ailment("cure", "✚", "Cured" if span.cause == "cure" else "Ended", "")
    return ailment(visibility.state.rules, person, visible, span.track, span.level, span.wording)


def _length(visibility: Visibility, visible: VisibleCharacter, span: BoutSpan, since: int) -> str:
    unknown = span.start < since or (span.end > visibility.state.clock and not visible.time_left)
    return (
        ""
        if unknown or not span.level
        else visibility.state.rules.calendar.format_duration(span.end - span.start)
    )
