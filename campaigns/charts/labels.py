"""Rows of labels that never overlap or clip.

The server cannot know a chart's width, so each row is laid out for three. The style sheet shows
the widest layout that fits.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from campaigns.charts import svg

WIDTHS = {"narrow": 250, "medium": 520, "wide": 900}
LETTER, GAP = 6.8, 7  # Pixels, generous for 11 px system fonts.
DRIFT = 130  # How far a label may be pushed from its mark.


class Label(NamedTuple):
    x: float
    words: str
    brief: str = ""
    weight: float = 0  # When some must go, the heaviest stay.


def row(labels: Sequence[Label], y: float) -> str:
    """Labels for marks: pushed apart, then shortened, and only then thinned out."""
    ordered = sorted(labels)
    brief = [label._replace(words=label.brief or label.words) for label in ordered]

    def place(px: int) -> Iterator[str]:
        for x, label in _pushed(ordered, px) or _pushed(brief, px) or _thinned(brief, px):
            yield svg.text(x, y, label.words)
            if abs(x - label.x) > _half(label, px) / 2:
                yield svg.leader(x, label.x, y + 2)

    return _layouts(place, "labels") if labels else ""


def axis(ticks: Callable[[int], Sequence[Label]], y: float) -> str:
    """Labels that must stay where they are. `ticks` gives those worth trying at a width."""
    return _layouts(
        lambda px: (svg.text(x, y, label.words) for x, label in _thinned(ticks(px), px)), "axis"
    )


def _layouts(place: Callable[[int], Iterator[str]], style: str) -> str:
    return "".join(svg.group(f"{name} {style}", place(px)) for name, px in WIDTHS.items())


def _half(label: Label, px: int) -> float:
    return 50 * (len(label.words) * LETTER + GAP) / px


def _pushed(labels: Sequence[Label], px: int) -> list[tuple[float, Label]]:
    xs, edge = [], 0.0
    for label in labels:
        xs.append(max(label.x, edge + _half(label, px)))
        edge = xs[-1] + _half(label, px)
    edge = 100
    for index in reversed(range(len(labels))):
        xs[index] = min(xs[index], edge - _half(labels[index], px))
        edge = xs[index] - _half(labels[index], px)
    placed = list(zip(xs, labels, strict=True))
    fits = edge > -0.01 and all(abs(x - label.x) * px <= 100 * DRIFT for x, label in placed)
    return placed if fits else []


def _thinned(labels: Sequence[Label], px: int) -> list[tuple[float, Label]]:
    kept: list[tuple[float, float, Label]] = []
    for label in sorted(labels, key=lambda label: -label.weight):
        half = _half(label, px)
        x = min(max(label.x, half), 100 - half)
        if all(abs(x - other) >= half + room for other, room, _ in kept):
            kept.append((x, half, label))
    return [(x, label) for x, _, label in kept]
