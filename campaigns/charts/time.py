"""Charts over game time: a character's severity, a lane of a voyage, the length of a bout."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.charts import labels, svg
from campaigns.charts.labels import Label
from rules.calendars import HOUR, MINUTE
from rules.jump import LONGEST, WORST

CROWDED = 150  # With more marks than this, tooltips would outweigh the chart.
LOG_TICKS = {
    10: "10 s",
    MINUTE: "1 min",
    10 * MINUTE: "10 min",
    HOUR: "1 h",
    10 * HOUR: "10 h",
    LONGEST: "100 h",
}


class Bar(NamedTuple):
    track: str  # "jump", "void", or "rest" for time in which they do not check.
    level: int
    start: int
    end: int
    label: str
    brief: str
    title: str


class Band(NamedTuple):
    start: int
    end: int
    number: int


class Mark(NamedTuple):
    time: int
    kind: str
    title: str


class Window(NamedTuple):
    since: int
    until: int
    now: int
    bands: Sequence[Band] = ()
    day: int = 24 * HOUR
    cursor: int | None = None

    @property
    def scale(self) -> svg.Scale:
        return svg.Scale(self.since, self.until)


def severity(
    window: Window, bars: Sequence[Bar], marks: Sequence[Mark], tracks: Sequence[str]
) -> SafeString:
    x, step = window.scale.x, 19
    top = 36 if "jump" in tracks else 18
    floor = top + step * WORST * ("jump" in tracks)
    lane = floor + 38 if "jump" in tracks else floor + 18
    bottom = lane + 18 if "void" in tracks else floor + 22
    shapes = [*_backdrop(window, 16, bottom), _jump_numbers(window)]
    if "jump" in tracks:
        for level in range(1, WORST + 1):
            y = floor - step * level
            shapes += [svg.level(y, "grid"), svg.margin_text(y, str(level))]
        bouts = _of("jump", bars)
        for each in bouts:
            shapes += _bar(window, each, floor - step * each.level, step * each.level, len(bars))
        shapes += [svg.level(floor, "base"), _labelled(window, bouts, top - 6)]
        shapes += [
            svg.mark(x(mark.time), floor + 11, mark.kind, mark.title * (len(marks) < CROWDED))
            for mark in marks
        ]
    if "void" in tracks:
        effects = _of("void", bars)
        shapes += [svg.level(lane + 12, "base"), svg.margin_text(lane + 6, "Void")]
        for each in effects:
            shapes += _bar(window, each, lane, 12, len(bars))
        shapes.append(_labelled(window, effects, lane - 5))
    shapes += [*_now(window, 16, bottom), _elapsed_axis(window, bottom + 14)]
    return svg.chart(bottom + 20, "Sickness over game time; the same is listed below", shapes)


def lane(window: Window, bars: Sequence[Bar], *, small: bool = False) -> SafeString:
    top, height = (1, 20) if small else (16, 38)
    shapes = [*_backdrop(window, top, height - 1), svg.level(height - 1, "grid")]
    for each in _of("rest", bars) + _of("jump", bars):
        shapes += _bar(window, each, top + 1, 11)
    for each in _of("void", bars):
        shapes += _bar(window, each, top + 14, 4)
    if not small:
        shapes.append(_labelled(window, bars, 11))
    shapes += _now(window, top - 1, height)
    return svg.chart(height, "; ".join(each.title for each in bars) or "Well throughout", shapes)


def lane_axis(window: Window) -> SafeString:
    return svg.chart(18, "Time since entry", [_elapsed_axis(window, 13, in_hours=True)])


def duration(seconds: int, style: str, title: str) -> SafeString:
    """One bout's length on the logarithmic axis."""
    grid = [svg.upright(_log_x(tick), 0, 24, "grid") for tick in LOG_TICKS]
    return svg.chart(24, title, [*grid, svg.bar(0, _log_x(seconds), 6, 12, f"bout {style}")])


def duration_axis() -> SafeString:
    ticks = [Label(_log_x(tick), words) for tick, words in LOG_TICKS.items()]
    snug = svg.group("axis snug", (svg.text(tick.x, 13, tick.words) for tick in ticks))
    return svg.chart(18, "Length of the bout, on a logarithmic axis", [snug])


def _log_x(seconds: int) -> float:
    # The axis runs a little past 100 hours, to leave room for that label.
    return svg.Scale(0, math.log(3 * LONGEST)).x(math.log(max(seconds, 1)))


def _of(track: str, bars: Sequence[Bar]) -> list[Bar]:
    """Longest first, so that a short bout is never painted over."""
    return sorted((bar for bar in bars if bar.track == track), key=lambda bar: bar.start - bar.end)


def _bar(window: Window, bar: Bar, top: float, height: float, among: int = 0) -> Iterator[str]:
    x = window.scale.x
    style = f"bout level-{bar.level}" if bar.track == "jump" else f"bout {bar.track}"
    title = bar.title if among < CROWDED else ""
    if bar.end > window.now:
        yield svg.bar(
            x(max(bar.start, window.now)), x(bar.end), top, height, f"{style} ahead", title
        )
    if bar.start < window.now or bar.end <= window.now:
        yield svg.bar(x(bar.start), x(min(bar.end, window.now)), top, height, style, title)


def _labelled(window: Window, bars: Sequence[Bar], y: float) -> str:
    x, crowded = window.scale.x, len(bars) > CROWDED
    middles = (
        Label(
            round((x(bar.start) + x(bar.end)) / 2, 0 if crowded else 1),
            bar.label,
            bar.brief,
            bar.level,
        )
        for bar in bars
    )
    return labels.row(list({m._replace(words=m.brief) for m in middles} if crowded else middles), y)


def _backdrop(window: Window, top: float, bottom: float) -> Iterator[str]:
    x = window.scale.x
    for band in window.bands:
        style = "band odd" if band.number % 2 else "band"
        yield svg.bar(x(band.start), x(band.end), top, bottom - top, style)


def _now(window: Window, top: float, bottom: float) -> Iterator[str]:
    for moment, style in ((window.now, "now"), (window.cursor, "cursor")):
        if moment is not None and window.since <= moment <= window.until:
            yield svg.upright(window.scale.x(moment), top, bottom, style)


def _jump_numbers(window: Window) -> str:
    x, bands = window.scale.x, window.bands
    ticks = [
        Label(x((band.start + band.end) / 2), f"{'Jump ' * (len(bands) < 4)}{band.number}")
        for band in bands[:: len(bands) // 20 + 1]
    ]
    if window.since <= window.now <= window.until:
        ticks.append(Label(x(window.now), "now", weight=1))
    return labels.axis(lambda px: ticks, 11)


def _elapsed_axis(window: Window, y: float, *, in_hours: bool = False) -> str:
    length = window.until - window.since
    steps = [(count, 1, "s") for count in (1, 10, 30)]
    steps += [(count, MINUTE, "min") for count in (1, 5, 10, 30)]
    steps += [(count, HOUR, "h") for count in (1, 2, 6, 12, *((24, 48, 96) if in_hours else ()))]
    steps += [(count * 10**power, window.day, "d") for power in range(12) for count in (1, 2, 5)]

    def ticks(px: int) -> list[Label]:
        count, unit, name = next(each for each in steps if length <= each[0] * each[1] * (px // 60))
        return [
            Label(window.scale.x(window.since + n * unit), f"{n:,} {name}" if n else "0")
            for n in range(0, length // unit + 1, count)
        ]

    return labels.axis(ticks, y)
