"""The Void score's line above a timeline. x is in slots, and y is in percent from the top."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.screens.timeline.entries import TimelineEntry


class ScoreStep(NamedTuple):
    slot: float
    score: int
    y: int
    adjustment: str  # Such as "+5", if the referee made one there.


class ScoreLine(NamedTuple):
    first: int
    last: int
    fall: int  # From its highest to its lowest.
    points: str
    first_y: int
    steps: list[ScoreStep]


def score_line(
    before: int | None, entries: Sequence[tuple[int, TimelineEntry]], end: int, *, is_now: bool
) -> ScoreLine | None:
    """Each entry comes with its slot. `end` is the slot at which the line stops."""
    scores: dict[float, int] = {0: before} if before else {}
    adjustments: dict[float, str] = {}
    start = before
    for slot, entry in entries:
        if entry.score:
            start = start or (entry.score - entry.change if entry.is_skip else entry.score)
            if entry.is_skip:  # Step in the middle of the slot, so the earlier score shows too.
                scores.setdefault(slot, entry.score - entry.change)
            scores[min(slot + entry.is_skip / 2, end)] = entry.score
        if entry.adjusts_score:
            adjustments[slot] = entry.signed_change
    if not start:
        return None
    highest = max(start, *scores.values())
    fall = highest - min(start, *scores.values())

    def y(score: int) -> int:
        return round(100 * (highest - score) / fall) if fall else 0

    steps = []
    points = [f"{min(scores)},{y(start)}"]
    score = start
    for x, new in sorted(scores.items()):
        if new != score or x in adjustments:
            points += [f"{x},{y(score)}", f"{x},{y(new)}"]
            steps.append(ScoreStep(x, new, y(new), adjustments.get(x, "")))
            score = new
    points.append(f"{end},{y(score)}")
    if is_now:  # Label the present score once, at the “now” line.
        if steps and (steps[-1].slot == end or not steps[-1].adjustment):
            steps.pop()
        steps.append(ScoreStep(end, score, y(score), adjustments.get(end, "")))
    return ScoreLine(start, score, fall, " ".join(points), y(start), steps)
