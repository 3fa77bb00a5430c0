"""The Void score above a timeline. Across is in slots, and down is in percent."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.screens.timeline.entries import TimelineEntry


class ScoreStep(NamedTuple):
    slot: int
    score: int
    y: int
    adjustment: str  # Such as "+5", if the referee made one there.


class ScoreLine(NamedTuple):
    first: int
    last: int
    fall: int  # From its highest to its lowest.
    points: str
    steps: list[ScoreStep]
    end: ScoreStep


def score_line(
    before: int | None, entries: Sequence[tuple[int, TimelineEntry]], end: int
) -> ScoreLine | None:
    """Give each entry with its slot, and the slot at which the line is to end."""
    scores = {0: before} if before else {}
    adjustments = {}
    start = before
    for slot, entry in entries:
        if entry.score:
            start = start or (entry.score - entry.change if entry.is_skip else entry.score)
            scores[min(slot, end)] = entry.score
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
    for slot, new in sorted(scores.items()):
        if new != score or slot in adjustments:
            points += [f"{slot},{y(score)}", f"{slot},{y(new)}"]
            steps.append(ScoreStep(slot, new, y(new), adjustments.get(slot, "")))
            score = new
    points.append(f"{end},{y(score)}")
    last = ScoreStep(end, score, y(score), adjustments.get(end, ""))
    earlier = [step for step in steps if step.slot < end]
    if earlier and earlier[-1].score == score and not earlier[-1].adjustment:
        earlier.pop()  # The end of the line has that figure.
    return ScoreLine(start, score, fall, " ".join(points), earlier, last)
