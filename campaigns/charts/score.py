"""Charts of the Void score over a character's jumps."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.charts import labels, svg
from campaigns.charts.labels import Label

HEIGHT, TOP, FLOOR = 210, 20, 186


class Point(NamedTuple):
    jump: int
    score: int
    mark: str = ""
    title: str = ""


class Outlook(NamedTuple):
    """The 10th, 50th and 90th percentiles of the score after some more jumps."""

    low: int
    median: int
    high: int


def history(points: Sequence[Point], now: int, ahead: Sequence[Outlook]) -> SafeString:
    scale = svg.Scale(points[0].jump, now + max(len(ahead) - 1, 0))
    shapes = []
    for score in (0, 25, 50, 75, 100):
        shapes += [svg.level(_y(score), "grid"), svg.margin_text(_y(score), str(score))]
    future = [(scale.x(now + n), outlook) for n, outlook in enumerate(ahead)]
    # Closed by its fill; a point that both edges share is drawn once.
    band = [(x, _y(each.high)) for x, each in future] + [
        (x, _y(each.low)) for x, each in future[::-1]
    ]
    shapes += [
        svg.curve(band, HEIGHT, "spread"),
        svg.curve(((x, _y(each.median)) for x, each in future), HEIGHT, "median"),
        svg.curve(
            ((scale.x(jump), _y(score)) for jump, score in _steps(points, now)), HEIGHT, "score"
        ),
        svg.upright(scale.x(now), 14, FLOOR, "now"),
        labels.axis(lambda px: [Label(scale.x(now), "now")], 11),
        labels.axis(lambda px: _jump_ticks(scale, px), FLOOR + 18),
    ]
    few = len(points) < 150
    shapes += [
        svg.mark(scale.x(point.jump), _y(point.score), point.mark, point.title)
        for point in sorted(points, key=lambda point: point.mark)
        if point.mark and (few or point.mark != "failed")  # Hundreds of dots would hide the line.
    ]
    return svg.chart(HEIGHT, "Void score by jump, with its forecast; the ledger is below", shapes)


def sparkline(points: Sequence[Point], now: int) -> SafeString:
    scale, scores = svg.Scale(points[0].jump, now), [point.score for point in points]
    high = max(scores)
    drop = max(high - min(scores), 8)
    line = [(scale.x(jump), 3 + 14 * (high - score) / drop) for jump, score in _steps(points, now)]
    shape = svg.curve([(0, line[0][1]), *line, (100, line[-1][1])], 20, "score")
    return svg.chart(20, f"Void score from {scores[0]} to {scores[-1]}", [shape], "spark")


def _steps(points: Sequence[Point], now: int) -> list[tuple[int, int]]:
    (first, score), *later = {point.jump: point.score for point in points}.items()
    corners = [(first, score)]
    for jump, score in later:
        corners += [(jump, corners[-1][1]), (jump, score)]
    return [*corners, (now, points[-1].score)]


def _y(score: int) -> float:
    return round(FLOOR - (FLOOR - TOP) * score / 100, 1)


def _jump_ticks(scale: svg.Scale, px: int) -> list[Label]:
    steps = (count * 10**power for power in range(8) for count in (1, 2, 5))
    step = next(step for step in steps if scale.high - scale.low <= step * (px // 60))
    first = -int(-scale.low // step) * step
    return [Label(scale.x(n), str(n)) for n in range(first, int(scale.high) + 1, step)]
