"""SVG shapes. Across is in percent and down is in pixels, so text keeps its size at any width.

Every text is escaped here, so the charts need not.
"""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

# With its outline, a bar this wide is 3 px on a phone: no bout is too short to see.
LEAST_WIDTH = 0.6

MARKS = {
    "passed": "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "failed": "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "escalation": "M0-5 5 4H-5z",
    "cure": "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5z",
    "treated": "M0-5 5 0 0 5-5 0z",
}


class Scale(NamedTuple):
    low: float
    high: float

    def x(self, value: float) -> float:
        share = (value - self.low) / ((self.high - self.low) or 1)
        return 0 if share < 0 else 100 if share > 1 else 100 * share


def chart(height: int, label: str, shapes: Iterable[str], style: str = "") -> SafeString:
    # Shapes that coincide are drawn once, which bounds the size of a long career.
    drawn = "".join(dict.fromkeys(shapes))
    return SafeString(
        f'<svg class="chart {style}" width="100%" height="{height}" role="img" '
        f'aria-label="{escape(label)}">{drawn}</svg>'
    )


def bar(left: float, right: float, top: float, height: float, style: str, title: str = "") -> str:
    width = max(right - left, LEAST_WIDTH)
    return (
        f'<rect class="{style}" x="{min(left, 100 - width):.1f}%" y="{top:g}" '
        f'width="{width:.1f}%" height="{height:g}"{_closed("rect", title)}'
    )


def upright(x: float, top: float, bottom: float, style: str) -> str:
    return f'<line class="{style}" x1="{x:.1f}%" x2="{x:.1f}%" y1="{top:g}" y2="{bottom:g}"/>'


def leader(start: float, end: float, y: float) -> str:
    return f'<line class="base" x1="{start:.1f}%" x2="{end:.1f}%" y1="{y:g}" y2="{y + 4:g}"/>'


def level(y: float, style: str) -> str:
    return f'<line class="{style}" x1="0" x2="100%" y1="{y:g}" y2="{y:g}"/>'


def mark(x: float, y: float, kind: str, title: str = "") -> str:
    path = f'<path class="mark {kind}" d="{MARKS[kind]}"{_closed("path", title)}'
    return f'<svg x="{x:.1f}%" y="{y:.0f}">{path}</svg>'


def curve(points: Iterable[tuple[float, float]], height: int, style: str) -> str:
    through = " ".join(dict.fromkeys(f"{x:.1f},{y:.1f}" for x, y in points))
    return (
        f'<svg viewBox="0 0 100 {height}" height="{height}" preserveAspectRatio="none">'
        f'<polyline class="{style}" points="{through}"/></svg>'
    )


def text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.1f}%" y="{y:g}">{escape(words)}</text>'


def margin_text(y: float, words: str) -> str:
    return f'<text class="margin" x="-7" y="{y + 4:g}">{escape(words)}</text>'


def group(style: str, shapes: Iterable[str]) -> str:
    return f'<g class="{style}">{"".join(shapes)}</g>'


def _closed(name: str, title: str) -> str:
    return f"><title>{escape(title)}</title></{name}>" if title else "/>"
