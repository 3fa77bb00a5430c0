"""Rows of labels that never overlap or clip.

The server cannot know a chart's width, so each row is laid out for three. The style sheet shows
the widest layout that fits.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaigns.charts import svg

WIDTHS = {"narrow": 250, "medium": 520, "wide": 900}
LETTER, GAP = 6.8, 7  # Pixels, generous for 11 px system fonts.
DRIFT = 60  # How far a label may be pushed from its mark.


class Label(NamedTuple):
    x: float
    words: str
    brief: str = ""
    weight: float = 0  # When some must go, the heaviest stay.


def row(labels: Sequence[Label], y: float, style: str = "") -> str:
    """Labels for marks: pushed apart, then shortened, and only then thinned out."""
    ordered = sorted(labels)
    brief = [label._replace(words=label.brief or label.words) for label in ordered]
    return (
        _layouts(
            lambda px: _pushed(ordered, px) or _pushed(brief, px) or _thinned(brief, px), y, style
        )
        if labels
        else ""
    )


def axis(ticks: Callable[[int], Sequence[Label]], y: float) -> str:
    """Labels that must stay where they are. `ticks` gives those worth trying at a width."""
    return _layouts(lambda px: _thinned(ticks(px), px), y, "axis")


def _layouts(place: Callable[[int], list[Label]], y: float, style: str) -> str:
    return "".join(
        svg.group(f"{name} {style}", (svg.text(each.x, y, each.words) for each in place(px)))
        for name, px in WIDTHS.items()
    )


def _half(label: Label, px: int) -> float:
    return 50 * (len(label.words) * LETTER + GAP) / px


def _pushed(labels: Sequence[Label], px: int) -> list[Label]:
    xs, edge = [], 0.0
    for label in labels:
        xs.append(max(label.x, edge + _half(label, px)))
        edge = xs[-1] + _half(label, px)
    edge = 100
    for index in reversed(range(len(labels))):
        xs[index] = min(xs[index], edge - _half(labels[index], px))
        edge = xs[index] - _half(labels[index], px)
    moves = list(zip(labels, xs, strict=True))
    if edge < -0.01 or any(abs(x - label.x) * px > 100 * DRIFT for label, x in moves):
        return []
    return [label._replace(x=x) for label, x in moves]


def _thinned(labels: Sequence[Label], px: int) -> list[Label]:
    kept: list[tuple[float, float, Label]] = []
    for label in sorted(labels, key=lambda label: -label.weight):
        half = _half(label, px)
        x = min(max(label.x, half), 100 - half)
        if all(abs(x - other) >= half + room for other, room, _ in kept):
            kept.append((x, half, label._replace(x=x)))
    return [label for *_, label in kept]
