"""Whole bouts of sickness, put together from their spans and treatments."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import Bout
from campaigns.state import BoutSpan
from campaigns.state.visibility import Visibility, VisibleCharacter

Cause = Bout.Cause


class BoutRecord(NamedTuple):
    stages: list[BoutSpan]  # One for each level that treatments took it through, oldest first.
    treatments: list[BoutSpan]
    seconds: int | None  # Its actual length. None if the viewer may not know it.
    is_over: bool
    successor: BoutSpan | None  # The worsening, ruling or cure that cut it short.

    @property
    def first(self) -> BoutSpan:
        return self.stages[0]

    @property
    def worst(self) -> BoutSpan:
        """The worst stage. One that lasted no time counts only if there is no other."""
        return max(self.stages, key=lambda stage: (stage.start < stage.end, stage.level))

    @property
    def end(self) -> int:
        return self.stages[-1].end

    @property
    def was_cured(self) -> bool:
        return self.successor is not None and not self.successor.level

    @property
    def was_replaced(self) -> bool:
        return self.successor is not None and self.successor.level > 0


def bouts_in(
    visibility: Visibility, who: VisibleCharacter, theirs: Iterable[BoutSpan], since: int
) -> list[BoutRecord]:
    """The bouts in someone's spans that end at or after `since`, oldest first."""
    records: list[BoutRecord] = []
    latest: dict[int | None, int] = {}  # The index in `records` of each key's latest bout.
    for span in visibility.spans(who, theirs, since):
        # Void effects overlap, but nobody has two bouts of Jump sickness.
        key = span.origin if span.track == Track.VOID else None
        index = latest.get(key)
        before = records[index] if index is not None and records[index].end == span.start else None
        if before and span.cause == Cause.TREATED:
            before.treatments.append(span)
        if before and span.cause == Cause.TREATED and span.level:
            _extend_stages(before.stages, span)
            continue
        if index is not None and before and before.stages[-1].cut:
            records[index] = before._replace(successor=span)
        if span.level:
            latest[key] = len(records)
            records.append(BoutRecord([span], [], None, False, None))
    return [_timed(visibility, who, bout, since) for bout in records]


def _extend_stages(stages: list[BoutSpan], treated: BoutSpan) -> None:
    if (stages[-1].level, stages[-1].wording) == (treated.level, treated.wording):
        stages[-1] = stages[-1]._replace(end=treated.end, cut=treated.cut)
    else:
        stages.append(treated)


def _timed(
    visibility: Visibility, who: VisibleCharacter, bout: BoutRecord, since: int
) -> BoutRecord:
    """Fill in `is_over`, and the length if the viewer may know it. Anyone may, once it is over."""
    is_over = bout.end <= visibility.state.clock
    # Without `details`, spans are clipped at `since`, so an earlier start is not known.
    is_whole = bout.first.cause != Cause.TREATED and (who.details or bout.first.start >= since)
    if is_whole and (is_over or who.time_left):
        return bout._replace(seconds=bout.end - bout.first.start, is_over=is_over)
    return bout._replace(is_over=is_over)
