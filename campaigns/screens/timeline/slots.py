"""The timeline's axis: a slot for each check or ruling, shared by everyone who is drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.screens.timeline.entries import TimelineEntry
from campaigns.screens.timeline.sections import ENTRY, EXIT, JumpHeading, Timeline


class Slot(NamedTuple):
    """A position on the axis. Slots sort by time, as the order of events could reveal a secret."""

    section: int
    in_port: bool
    time: float
    turn: int = 0  # Among one person's marks on one track at that moment.


Placed = tuple[Slot, TimelineEntry]


def placed(timeline: Timeline) -> Iterator[Placed]:
    """Every entry with its slot, oldest first. The axis may omit the slots of undrawn entries."""
    for index, section in enumerate(timeline.sections):
        turns: Counter[tuple[Slot, str]] = Counter()
        entries = [(_in_jump(index, section.jump, each), each) for each in section.during]
        entries += [(_in_port(index, section.jump, each.time), each) for each in section.after]
        for slot, entry in entries:
            track = entry.track or Track.VOID  # Changes of score are drawn on the Void track.
            yield slot._replace(turn=turns[slot, track]), entry
            turns[slot, track] += needs_slot(entry)


def needs_slot(entry: TimelineEntry) -> bool:
    return bool(entry.symptom or entry.passed or entry.cured or entry.adjusts_score)


def axis(
    jumps: Sequence[JumpHeading], marks: Sequence[Placed], clock: int | None
) -> tuple[list[Slot], Slot | None]:
    """The slots in order, and the slot for now. `clock` is None for a page of earlier jumps."""
    slots = {slot for slot, entry in marks if needs_slot(entry)}
    for index, jump in enumerate(jumps, start=1):
        slots |= {Slot(index, False, jump.start), _in_port(index, jump, _arrival(jump))}
    if clock is None:
        return sorted(slots), None
    in_port = not (jumps and jumps[-1].under_way)
    now = Slot(len(jumps), in_port, clock)
    now = max([now, *(slot for slot in slots if slot._replace(turn=0) == now)])
    return sorted(slots | {now}), now


def _arrival(jump: JumpHeading) -> float:
    """A jump still under way has its port slot sorted after now."""
    return inf if jump.under_way else jump.start


def _in_jump(index: int, jump: JumpHeading | None, entry: TimelineEntry) -> Slot:
    assert jump
    if entry.phase == EXIT:
        return Slot(index, True, jump.end)
    return Slot(index, False, jump.start if entry.phase == ENTRY else entry.time)


def _in_port(index: int, jump: JumpHeading | None, time: float) -> Slot:
    return Slot(index, True, max(time, jump.end) if jump and jump.arrived else time)
