"""One jump drawn to scale: a lane for each ill or absent person, and a summary of one hour."""

from collections import defaultdict
from typing import NamedTuple

from campaigns.screens.board.paging import Paging, Search, page_in_crowd
from campaigns.screens.voyage import lanes
from campaigns.screens.voyage.axis import Axis, fitted
from campaigns.screens.voyage.lanes import Lane
from campaigns.state import ShipState
from campaigns.state.visibility import Group, Visibility
from campaigns.state.voyages import VoyageState, load_voyage, made_together
from campaigns.wording.lists import listed
from campaigns.wording.ships import ship_names

MOST_NAMED = 12
TONES = ("out", "impaired", "void", "mild", "resting")  # Worst first.


class Hour(NamedTuple):
    """How everyone was at one moment."""

    moment: int | None  # None if the viewer cannot be told of it.
    title: str
    answers: list[str]


class Voyage(NamedTuple):
    ship: str
    ship_uid: str
    number: int
    route: str
    dates: str
    earlier: int | None
    later: int | None
    hour: Hour | None
    axis: Axis
    exit: float  # On the axis, as is `now`.
    now: float
    lanes: list[Lane]
    paging: Paging | None
    never_ill: int


def voyage(
    visibility: Visibility, ship: ShipState, number: int, seconds: int | None, search: Search
) -> Voyage | None:
    """`seconds` is how far into the jump the hour asked about is."""
    state = visibility.state
    loaded = load_voyage(state, ship.id, number)
    if loaded is None:
        return None
    voyages = made_together(loaded, sees_squadrons=visibility.sees_squadrons)
    everyones = _lanes(visibility, voyages)
    eventful = sorted((lane for lane in everyones if lane.lines), key=_order)
    page, paging = page_in_crowd(eventful, search)
    leg = visibility.leg(loaded.leg)
    hour = None
    if seconds is not None:
        hour = _hour(visibility, voyages, everyones, leg.start + seconds)
    times = [
        (line.start, line.end) for lane in page for line in lane.lines if line.tone != "resting"
    ]
    if hour and hour.moment is not None:
        times.append((hour.moment, hour.moment))
    axis = fitted(leg.start, times)
    return Voyage(
        ship=ship_names([state.ships[each.leg.ship_id] for each in voyages]),
        ship_uid=ship.uid,
        number=number,
        route=leg.route,
        dates=_dates(loaded),
        earlier=loaded.previous_number,
        later=loaded.next_entry.jump_number if loaded.next_entry else None,
        hour=hour,
        axis=axis,
        exit=axis.place(leg.end),
        now=axis.place(state.clock),
        lanes=page,
        paging=paging,
        never_ill=len(everyones) - len(eventful),
    )


def _lanes(visibility: Visibility, voyages: list[VoyageState]) -> list[Lane]:
    state = visibility.state
    # Someone who changed ships in mid-jump is followed on the first.
    voyage_of = {person_id: each for each in reversed(voyages) for person_id in each.whereabouts}
    state.people.read_together(voyage_of.keys())
    people = visibility.characters(state.people[each] for each in sorted(voyage_of))
    by_id = {}
    for each in voyages:
        theirs = [pair for pair in people if voyage_of[pair[0].id] is each]
        bouts = lanes.bouts_of(visibility, each, theirs)
        for person, who in theirs:
            by_id[person.id] = lanes.lane(visibility, each, person, who, bouts[person.id], voyages)
    return [by_id[person.id] for person, _ in people]


def _order(lane: Lane) -> tuple[int, int]:
    """The party and the cast in their usual order, and then the rest, worst first."""
    group = lane.visible.group
    if group in (Group.PARTY, Group.CAST):
        return list(Group).index(group), 0
    return list(Group).index(group), min(TONES.index(line.tone) for line in lane.lines)


def _dates(loaded: VoyageState) -> str:
    rules = loaded.state.rules
    if loaded.leg.under_way:
        return f"From {rules.date(loaded.leg.start)}, under way"
    return f"{rules.date(loaded.leg.start)} to {rules.date(loaded.leg.end)}"


def _hour(
    visibility: Visibility, voyages: list[VoyageState], everyones: list[Lane], moment: int
) -> Hour:
    first = voyages[0]
    title = f"At {lanes.moment_words(first, moment)}"
    if moment > max(visibility.leg(each.leg).end for each in voyages):
        why = "That hour has not come." if first.leg.under_way else "The jump was over by then."
        return Hour(None, title, [why])
    names = defaultdict(list)
    well = 0
    for lane in everyones:
        lines = [line for line in lane.lines if line.start <= moment < line.end]
        absences = [line for line in lines if line.name == lanes.NOT_ABOARD]
        well += not lines
        for line in absences or lines:
            names[TONES.index(line.tone), line.name].append(lane.visible.name)
    answers = [
        f"{name}: {listed(list(dict.fromkeys(people)), MOST_NAMED)}."
        for (_, name), people in sorted(names.items())
    ]
    if well:
        answers.append(f"{'Everyone else' if answers else 'Everyone'} ({well:,}): awake and well.")
    if moment > visibility.state.clock:
        answers.append("This hour has not come: that is if nothing else happens.")
    return Hour(moment, title, answers)
