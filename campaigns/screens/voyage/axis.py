"""The voyage's time axis. It is to scale, except that long uneventful gaps are shortened."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.calendars import HOUR

MOST_TICKS = 8
HOURS_BETWEEN_TICKS = (1, 2, 3, 6, 12, 24)  # After these, it doubles.
GAP = 0.12  # How wide a gap is drawn, as a share of all the hours that are kept.
TICK_WIDTH = 8  # Percent.


class Axis(NamedTuple):
    """Positions on the axis are percentages of its width."""

    start: int
    stretches: list[tuple[int, int]]  # The first and last hour of each part that is drawn to scale.

    @property
    def hours(self) -> int:
        return sum(last - first for first, last in self.stretches)

    def place(self, moment: int) -> float:
        return self._place_of_hour((moment - self.start) / HOUR)

    @property
    def gaps(self) -> list[tuple[float, float]]:
        ends = [self._place_of_hour(hour) for stretch in self.stretches for hour in stretch]
        return list(zip(ends[1:-1:2], ends[2::2], strict=True))

    @property
    def ticks(self) -> list[tuple[int, float]]:
        """The ends of each stretch come first, and round hours go where there is room."""
        step = _hours_between_ticks(self.hours)
        wanted = [hour for ends in zip(*self.stretches, strict=True) for hour in ends]
        for first, last in self.stretches:
            wanted += [hour for hour in range(first, last) if hour % step == 0]
        places: dict[int, float] = {}
        for hour in wanted:
            place = self._place_of_hour(hour)
            if all(abs(place - other) >= TICK_WIDTH for other in places.values()):
                places[hour] = place
        return sorted(places.items())

    def _place_of_hour(self, hour: float) -> float:
        gap = GAP * self.hours
        width = self.hours + gap * (len(self.stretches) - 1)
        gone = 0.0
        before = self.stretches[0][0]
        for first, last in self.stretches:
            if first > before:
                gone += gap * _share(hour, before, first)
            gone += (last - first) * _share(hour, first, last)
            before = last
        return round(100 * gone / width, 2)


def fitted(start: int, times: Iterable[tuple[int, int]]) -> Axis:
    """An axis that covers `times`, which are pairs of a start and an end."""
    stretches: list[tuple[int, int]] = []
    for begins, ends in sorted(times):
        first = max(begins - start, 0) // HOUR
        stretches.append((first, max(-((start - ends) // HOUR), first + 1)))
    stretches = _joined(stretches or [(0, 1)], 0)
    # Leaving out a gap must save more room than its mark takes.
    return Axis(start, _joined(stretches, 2 * GAP * Axis(start, stretches).hours))


def _joined(stretches: list[tuple[int, int]], longest_gap: float) -> list[tuple[int, int]]:
    merged = stretches[:1]
    for first, last in stretches[1:]:
        if first - merged[-1][1] <= longest_gap:
            merged[-1] = (merged[-1][0], max(merged[-1][1], last))
        else:
            merged.append((first, last))
    return merged


def _share(hour: float, first: int, last: int) -> float:
    return min(max((hour - first) / (last - first), 0), 1)


def _hours_between_ticks(hours: int) -> int:
    for gap in HOURS_BETWEEN_TICKS:
        if hours < gap * MOST_TICKS:
            return gap
    while hours >= gap * MOST_TICKS:
        gap *= 2
    return gap
