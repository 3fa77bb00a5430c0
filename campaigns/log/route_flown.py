"""The route at the head of a printed log: the ports, and how the ship came to each."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from campaigns.state import CampaignState, JumpState

MOST_IN_A_ROW = 6
MOST_STOPS = 2 * MOST_IN_A_ROW


class Stretch(StrEnum):
    NONE = "none"  # No jump in this part of the log leads there.
    FLOWN = "flown"
    UNDER_WAY = "under-way"
    LEFT_OUT = "left-out"  # A placeholder for the middle of a long route.


class Stop(NamedTuple):
    port: str
    when: str
    way_in: Stretch
    way_out: Stretch = Stretch.NONE


class RouteFlown(NamedTuple):
    ship: str
    stops: list[Stop]

    @property
    def columns(self) -> int:
        return min(len(self.stops), MOST_IN_A_ROW)


def routes_flown(state: CampaignState, legs: Iterable[JumpState], until: int) -> list[RouteFlown]:
    """One for each ship that led a jump, as it stood at the moment `until`."""
    by_ship = defaultdict(list)
    for leg in legs:
        by_ship[leg.ship_id].append(leg)
    return [
        RouteFlown(state.ships[ship_id].name, _joined(_shortened(_stops(state, theirs, until))))
        for ship_id, theirs in by_ship.items()
    ]


def _stops(state: CampaignState, legs: list[JumpState], until: int) -> list[Stop]:
    def day(clock: int) -> str:
        return state.rules.calendar.day_of(state.rules.start + clock)

    stops: list[Stop] = []
    for leg in legs:
        if not stops or leg.origin not in ("", stops[-1].port):
            stops.append(Stop(leg.origin, day(leg.start), Stretch.NONE))
        if leg.under_way or leg.end > until:
            stops.append(Stop(leg.destination, "under way", Stretch.UNDER_WAY))
        else:
            stops.append(Stop(leg.destination, day(leg.end), Stretch.FLOWN))
    return stops


def _shortened(stops: list[Stop]) -> list[Stop]:
    if len(stops) <= MOST_STOPS:
        return stops
    first = stops[: MOST_IN_A_ROW - 1]
    last = stops[-MOST_IN_A_ROW:]
    missing = len(stops) - len(first) - len(last)
    return [*first, Stop("", f"{missing:,} more ports", Stretch.LEFT_OUT), *last]


def _joined(stops: list[Stop]) -> list[Stop]:
    return [stop._replace(way_out=after.way_in) for stop, after in pairwise(stops)] + stops[-1:]
