"""Some people's timelines as one picture, on slots that are numbered from the left."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.screens.timeline import marks, slots
from campaigns.screens.timeline.marks import Mark, Scale
from campaigns.screens.timeline.score_line import ScoreLine, score_line
from campaigns.screens.timeline.sections import JumpHeading, Timeline, TimelineSection
from campaigns.screens.timeline.slots import Placed, Slot
from campaigns.state.condition import Condition, condition
from campaigns.state.visibility import Visibility
from rules import jump

SLOTS_ON_PAPER = 12


class Column(NamedTuple):
    jump: JumpHeading
    first: int
    port: int  # The first slot after its time in jumpspace.
    end: int  # The first slot after this column.


class Row(NamedTuple):
    condition: Condition
    score: ScoreLine | None
    marks: dict[str, list[Mark]]  # By track.
    missed: list[tuple[Column, str]]


class Picture(NamedTuple):
    slots: int
    now: int | None
    columns: list[Column]
    tracks: list[str]  # From the top down.
    levels: list[tuple[int, str]]
    rows: list[Row]


def picture(
    visibility: Visibility, timelines: Sequence[Timeline], *, reaches_now: bool
) -> Picture | None:
    """None if there is nothing to draw."""
    state = visibility.state
    if not timelines:
        return None
    jumps = [section.jump for section in timelines[0].sections if section.jump]
    everyones = [list(slots.placed(each)) for each in timelines]
    drawn = [pair for theirs in everyones for pair in theirs if slots.needs_slot(pair[1])]
    if not jumps and not any(entry.symptom for _, entry in drawn):
        return None
    axis, now_slot = slots.axis(jumps, drawn, state.clock if reaches_now else None)
    penalties = (entry.symptom.percent for _, entry in drawn if entry.symptom)
    scale = Scale(state.rules.calendar, max([marks.USUAL_WORST_PENALTY, *penalties]))
    in_use = {Track.VOID: state.rules.void_sickness, Track.JUMP: state.rules.jump_sickness}
    in_use |= {Track(entry.track): True for _, entry in drawn if entry.symptom}
    drawing = Picture(
        slots=len(axis),
        now=axis.index(now_slot) if now_slot else None,
        columns=[_column(axis, index, each) for index, each in enumerate(jumps, start=1)],
        tracks=[track for track, is_used in in_use.items() if is_used],
        levels=[(level, state.rules.symptom(level)) for level in reversed(jump.LEVELS)],
        rows=[],
    )
    for timeline, theirs in zip(timelines, everyones, strict=True):
        drawing.rows.append(_row(visibility, drawing, scale, axis, timeline, theirs))
    return drawing


def strips(visibility: Visibility, timelines: Sequence[Timeline]) -> Iterator[Picture]:
    """For paper, which cannot scroll: the picture in parts, oldest first."""
    whole = picture(visibility, timelines, reaches_now=True)
    if whole is None:
        return
    cuts = [0]
    left = 0
    for index, column in enumerate(whole.columns, start=1):
        if column.end - left > SLOTS_ON_PAPER and column.first > left:
            cuts.append(index)
            left = column.first
    for start, stop in zip(cuts, [*cuts[1:], None], strict=True):
        parts = [_part(each, start, stop) for each in timelines]
        if strip := picture(visibility, parts, reaches_now=stop is None):
            yield strip


def _part(timeline: Timeline, start: int, stop: int | None) -> Timeline:
    score = timeline.score_before
    for section in timeline.sections[:start]:
        for entry in section.during + section.after:
            score = entry.score or score
    opening = [TimelineSection(None)] if start else []
    return timeline._replace(score_before=score, sections=opening + timeline.sections[start:stop])


def _column(axis: list[Slot], index: int, heading: JumpHeading) -> Column:
    def first_from(*place: object) -> int:
        return bisect_left(axis, place)

    return Column(heading, first_from(index), first_from(index, True), first_from(index + 1))


def _row(
    visibility: Visibility,
    drawing: Picture,
    scale: Scale,
    axis: list[Slot],
    timeline: Timeline,
    theirs: list[Placed],
) -> Row:
    now = condition(visibility, timeline.person, timeline.who)
    drawn = {}
    for track in drawing.tracks:
        entries = [
            (axis.index(slot), _where(timeline.sections[slot.section], entry.when), entry)
            for slot, entry in theirs
            if entry.track == track and slots.needs_slot(entry)
        ]
        drawn[track] = marks.of_entries(scale, entries, drawing.now)
        if drawing.now is not None:
            running = (each for each in now.symptoms if each.track == track)
            drawn[track] += [marks.still_to_run(scale, each, drawing.now) for each in running]
    score = None
    if now.score:
        changes = [(max(bisect_right(axis, slot) - 1, 0), entry) for slot, entry in theirs]
        end = drawing.slots if drawing.now is None else drawing.now
        score = score_line(timeline.score_before, changes, end, is_now=drawing.now is not None)
    absences = zip(
        drawing.columns, (_absence(timeline, each) for each in timeline.jumps), strict=True
    )
    return Row(now, score, drawn, [(column, why) for column, why in absences if why])


def _where(section: TimelineSection, when: str) -> str:
    return f"{section.jump.title.capitalize()}, {when}" if section.jump else when


def _absence(timeline: Timeline, section: TimelineSection) -> str:
    """Why they have no mark on this jump, so that a missed check does not look like a pass."""
    if not section.was_aboard:
        return "absent"  # A scrolled picture would cut "not aboard" to "aboard".
    if not timeline.who.details or (section.jump and section.jump.is_skip):
        return ""
    has_checked = any(entry.explanation or entry.symptom for entry in section.during)
    return "" if has_checked else "no check"
