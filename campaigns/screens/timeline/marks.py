"""What is drawn in one person's row of a timeline: bouts as bars, and passes as dots."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.screens.timeline.entries import TimelineEntry
from campaigns.state.condition import BRIEF, Symptom
from rules import jump
from rules.calendars import HOUR, Calendar

# The heights of Void effects are measured against this penalty, unless one is worse.
USUAL_WORST_PENALTY = 25
UNKNOWN_HEIGHT = 50
UNKNOWN_WIDTH = "hours"
UNKNOWN_SHARE = 50


class Mark(NamedTuple):
    kind: str  # A CSS class: "bout", "gone" or "left" of a running bout, "pass" or "cure".
    slot: int
    words: str  # For a reader who cannot see it.
    tone: str = "fit"
    height: int = 0  # Percent.
    width: str = ""  # "brief", "minutes", "hours" or "days".
    share: int = 100  # Of that width, in percent.
    level: str = ""
    label: str = ""
    reach: int = 0  # The distance, in slots, to the mark that this one is joined to.

    @property
    def is_joined(self) -> bool:
        """Whether the two marks are far enough apart to need a line between them."""
        return self.reach > (1 if self.kind == "gone" else 0)


class Scale(NamedTuple):
    calendar: Calendar
    worst_penalty: int

    def bar(self, slot: int, symptom: Symptom, seconds: int) -> Mark:
        return Mark(
            kind="bout",
            slot=slot,
            words=symptom.label if symptom.track == Track.VOID else _with_level(symptom),
            tone=symptom.tone,
            height=self._height(symptom),
            width=self._width(seconds) if symptom.length else UNKNOWN_WIDTH,
            level=symptom.badge if symptom.track == Track.JUMP else "",
        )

    def _height(self, symptom: Symptom) -> int:
        if symptom.track == Track.JUMP:
            return round(100 * int(symptom.badge) / max(jump.LEVELS))
        return round(100 * symptom.percent / self.worst_penalty) or UNKNOWN_HEIGHT

    def _width(self, seconds: int) -> str:
        limits = {"brief": BRIEF, "minutes": HOUR, "hours": self.calendar.day}
        return next((width for width, limit in limits.items() if seconds < limit), "days")


def of_entries(
    scale: Scale, entries: Sequence[tuple[int, str, TimelineEntry]], now: int | None
) -> list[Mark]:
    """The marks for one track. Each entry comes with its slot and a description of its jump."""
    marks = []
    for index, (slot, where, entry) in enumerate(entries):
        if entry.symptom:
            # A treatment or a worsening takes over at the moment that this one ends.
            later = (
                _left_edge(at, each, now)
                for at, _, each in entries[index + 1 :]
                if _takes_over(each, entry)
            )
            mark = _bout(scale, slot, entry, next(later, slot), now)
        elif entry.cured:
            mark = Mark("cure", slot, entry.title, label="treated" if entry.treated else "cured")
        else:
            mark = Mark("pass", slot, f"{Track(entry.track).label} check passed")
        if mark:
            marks.append(mark._replace(words=f"{where}: {mark.words}"))
    return marks


def still_to_run(scale: Scale, symptom: Symptom, now: int) -> Mark:
    left = f"{symptom.left} left" if symptom.left else "not over yet"
    mark = scale.bar(now, symptom, symptom.seconds)
    return mark._replace(
        kind="left",
        words=f"Now: {mark.words}, {left}",
        share=symptom.percent_left if symptom.left else UNKNOWN_SHARE,
        label=_label(" · ".join(filter(None, (symptom.penalty, left)))),
    )


def _bout(
    scale: Scale, slot: int, entry: TimelineEntry, joined_to: int, now: int | None
) -> Mark | None:
    symptom = entry.symptom
    assert symptom
    mark = scale.bar(slot, symptom, symptom.seconds)
    if symptom.length:
        mark = mark._replace(words=f"{mark.words}, for {symptom.length}")
    if not symptom.is_over and now is not None and not entry.is_skip:
        gone = 100 - symptom.percent_left if symptom.left else UNKNOWN_SHARE
        return mark._replace(kind="gone", share=gone, reach=now - slot) if slot < now else None
    if mark.width != "brief":
        mark = mark._replace(label=_label(symptom.penalty, symptom.length))
    return mark._replace(reach=joined_to - slot)


def _left_edge(slot: int, entry: TimelineEntry, now: int | None) -> int:
    """The slot where an entry's bar starts. A running bout is drawn against the “now” line."""
    is_running = entry.symptom and not entry.symptom.is_over
    return now if is_running and now == slot + 1 else slot


def _label(*figures: str) -> str:
    """A label that may wrap, but not between a number and its unit."""
    return re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", " ".join(filter(None, figures)))


def _takes_over(later: TimelineEntry, entry: TimelineEntry) -> bool:
    return bool(later.symptom or later.cured) and later.time == entry.ended


def _with_level(symptom: Symptom) -> str:
    return f"{symptom.name}, level {symptom.badge}"
