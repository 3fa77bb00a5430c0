"""The Void score over a whole career, with its forecast and the referee's adjustments.

The x axis counts their jumps. Positions are percentages of the plot, from its top left.
"""

from collections.abc import Iterable
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple

from campaigns.history import ledger
from campaigns.screens.character.decay import FORECAST_JUMPS, PACE_JUMPS, Outlook, ScoreHistory
from campaigns.state.rolls import signed
from campaigns.state.visibility import Visibility
from rules import void

WIDEST_PAST = 80  # Percent of the width. The rest is for the forecast, however long the career.
MOST_TICKS = 4
# The width of a label, as a percentage of the plot on the narrowest phone.
TICK_WIDTH = 12
MARK_WIDTH = 9
MOST_MARKS = 100 // MARK_WIDTH


class Adjustment(NamedTuple):
    x: float
    y: float
    change: str
    reason: str
    date: str


class NumberedMark(NamedTuple):
    """A number above the plot, with a line down to each of its adjustments."""

    x: float
    adjustments: list[Adjustment]


class Chart(NamedTuple):
    line: str
    median: str
    spread: str
    today: tuple[float, float]
    jumps_ahead: int
    outlook: Outlook
    outlook_y: float
    score_ticks: list[tuple[int, float]]
    jump_ticks: list[tuple[int, float]]
    marks: list[NumberedMark]


class Axes(NamedTuple):
    jumps: int
    today: float
    scores: range

    def x(self, jump: int) -> float:
        return round(self.today * jump / max(self.jumps, 1), 2)

    def y(self, score: int) -> float:
        lowest, highest = self.scores[0], self.scores[-1]
        return round(100 * (highest - score) / (highest - lowest), 2)

    def line(self, points: Iterable[tuple[float, int]]) -> str:
        return " ".join(f"{x:.2f},{self.y(score)}" for x, score in points)


def chart(visibility: Visibility, history: ScoreHistory) -> Chart:
    # A year's forecast would dwarf a short career.
    jumps_ahead = FORECAST_JUMPS if history.jumps > FORECAST_JUMPS else PACE_JUMPS
    ahead = history.forecast.ahead[: jumps_ahead + 1]
    today = round(min(WIDEST_PAST, 100 * history.jumps / (history.jumps + jumps_ahead)), 2)
    scores = [change.score or 0 for change in history.changes]
    axes = Axes(history.jumps, today, _score_ticks(min(*scores, ahead[-1].low), max(scores)))

    # Scores are whole numbers, so a point for every jump would draw a staircase.
    future = [(today, ahead[0]), (100, ahead[-1])]
    highs = [(x, outlook.high) for x, outlook in future]
    lows = [(x, outlook.low) for x, outlook in future]
    return Chart(
        line=axes.line([*_steps(history, axes), (today, scores[-1])]),
        median=axes.line((x, outlook.median) for x, outlook in future),
        spread=axes.line(highs + lows[::-1]),
        today=(today, axes.y(scores[-1])),
        jumps_ahead=jumps_ahead,
        outlook=ahead[-1],
        outlook_y=axes.y(ahead[-1].median),
        score_ticks=[(score, axes.y(score)) for score in axes.scores],
        jump_ticks=_jump_ticks(axes),
        marks=_marks(_adjustments(visibility, history, axes)),
    )


def _score_ticks(lowest: int, highest: int) -> range:
    """Round scores that span `lowest` to `highest`, with some room below."""
    step = 10 if highest - lowest <= 25 else 25
    bottom = max(0, (lowest - step // 2) // step * step)
    top = min(ceil((highest + 1) / step) * step, void.HIGHEST)
    return range(bottom, top + 1, step)


def _jump_ticks(axes: Axes) -> list[tuple[int, float]]:
    """Round jump numbers for the x axis, stopping short of today's label."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step >= 5 and axes.jumps // step <= MOST_TICKS)
    ticks = [(jump, axes.x(jump)) for jump in range(step, axes.jumps, step)]
    return [(jump, x) for jump, x in ticks if x + TICK_WIDTH <= axes.today]


def _steps(history: ScoreHistory, axes: Axes) -> list[tuple[float, int]]:
    points = [(0.0, history.changes[0].score or 0)]
    for change in history.changes[1:]:
        x = axes.x(history.unseen + change.void_checks)
        # Nobody knows at which of the unseen jumps the score fell, so they are one slope.
        if change.reason != ledger.Reason.AGED:
            points.append((x, points[-1][1]))
        points.append((x, change.score or 0))
    return points


def _adjustments(visibility: Visibility, history: ScoreHistory, axes: Axes) -> list[Adjustment]:
    changes = [each for each in history.changes if each.reason == ledger.Reason.ADJUSTMENT]
    return [
        Adjustment(
            x=axes.x(history.unseen + change.void_checks),
            y=axes.y(change.score or 0),
            change=signed(change.change),
            reason=note,
            date=visibility.state.rules.date(time),
        )
        for change, (note, time) in zip(
            changes, ledger.reasons_for(visibility, changes), strict=True
        )
    ]


def _marks(adjustments: list[Adjustment]) -> list[NumberedMark]:
    """If there is no room for a number each, the closest share one."""
    if not adjustments:
        return []
    gaps = {n: adjustments[n].x - adjustments[n - 1].x for n in range(1, len(adjustments))}
    cuts = sorted(sorted(gaps, key=gaps.__getitem__)[-(MOST_MARKS - 1) :])
    groups = [adjustments[first:last] for first, last in pairwise([0, *cuts, len(adjustments)])]
    wanted = [group[0].x for group in groups]
    rightwards = _pushed_apart(wanted)
    leftwards = [100 - x for x in _pushed_apart([100 - x for x in wanted[::-1]])][::-1]
    # Averaging the two layouts centres a cluster of marks over its adjustments.
    return [
        NumberedMark(round((left + right) / 2, 2), group)
        for left, right, group in zip(leftwards, rightwards, groups, strict=True)
    ]


def _pushed_apart(wanted: list[float]) -> list[float]:
    places = []
    free = MARK_WIDTH / 2
    for index, x in enumerate(wanted):
        room_for_the_rest = 100 - MARK_WIDTH * (len(wanted) - index - 0.5)
        places.append(min(max(x, free), room_for_the_rest))
        free = places[-1] + MARK_WIDTH
    return places
