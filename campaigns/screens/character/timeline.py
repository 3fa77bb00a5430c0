"""A page of someone's career: a section for each jump, and for what happened between them."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.event_kinds import TITLES, EventKind
from campaigns.history import itinerary
from campaigns.history.career import careers
from campaigns.history.itinerary import JumpMade, Stay
from campaigns.history.worst import worst_span
from campaigns.screens.character.entries import TimelineEntry, timeline_entry
from campaigns.state import CharacterState, JumpState
from campaigns.state.condition import Symptom, timed_symptom
from campaigns.state.visibility import Visibility, VisibleCharacter
from rules.calendars import HOUR

ENTRY = "entry"
MID_JUMP = "adjustment"
EXIT = "exit"


class JumpHeading(NamedTuple):
    """A jump, by the names that the log gives it."""

    key: str  # What stands for it in a URL.
    ship_id: int
    ship_uid: str
    ship: str  # Blank for someone who has only ever served on one.
    number: int
    port: str
    route: str
    dates: str
    under_way: bool  # With them still aboard.
    arrived: bool  # They were aboard at its exit.


@dataclass
class TimelineSection:
    """A jump and what followed it. The first section has no jump: it is what came before."""

    jump: JumpHeading | None
    during: list[TimelineEntry] = field(default_factory=list)
    after: list[TimelineEntry] = field(default_factory=list)

    @property
    def lines(self) -> list[TimelineEntry]:
        return [entry for entry in self.during if not entry.is_plain_pass]

    @property
    def was_sick(self) -> bool:
        return any(entry.symptom for entry in self.during)


class Timeline(NamedTuple):
    sections: list[TimelineSection]  # Oldest first.
    back: int
    has_earlier: bool

    @property
    def jumps(self) -> list[TimelineSection]:
        return self.sections[1:]


def timeline(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    stays: list[Stay],
    page: itinerary.Page,
) -> Timeline:
    legs = itinerary.legs(visibility, page.jumps)
    since = 0
    if page.has_earlier:
        since = legs[0].start

    sections = [TimelineSection(None)]
    for made, leg in zip(page.jumps, legs, strict=True):
        sections.append(TimelineSection(heading(visibility, stays, made, leg)))
    first_events = [made.first_event for made in page.jumps]
    career = careers(visibility, [(person, visible)], page.first_event, page.last_event, since)
    for happening in career[person.id]:
        entry = timeline_entry(visibility, happening)
        index = bisect_right(first_events, entry.occasion)
        entry.when = visibility.state.rules.date(entry.time)
        if index and _is_during(visible, entry, page.jumps[index - 1], legs[index - 1]):
            _place(visibility, entry, page.jumps[index - 1], legs[index - 1])
            sections[index].during.append(entry)
        else:
            sections[index].after.append(entry)
    return Timeline(sections, page.back, page.has_earlier)


def heading(
    visibility: Visibility, stays: list[Stay], made: JumpMade, leg: JumpState
) -> JumpHeading:
    state = visibility.state
    ship = state.ships[leg.ship_id]
    ship_name = ""
    if any(stay.ship_id != ship.id for stay in stays):
        ship_name = ship.name
    if leg.under_way:
        dates = f"from {state.rules.date(leg.start)}, under way"
    else:
        dates = f"{state.rules.date(leg.start)} to {state.rules.date(leg.end)}"
    key = f"{ship.uid}-{leg.number}"
    for moves, stay in enumerate(reversed(stays)):
        # Someone who changes ships in mid-jump can join the same jump twice.
        if moves and stay.first_event == made.first_event:
            key += f"-{moves}"
    return JumpHeading(
        key=key,
        ship_id=ship.id,
        ship_uid=ship.uid,
        ship=ship_name,
        number=leg.number,
        port=leg.destination,
        route=leg.route,
        dates=dates,
        under_way=leg.under_way and made.last_event == state.head,
        arrived=made.arrived,
    )


class Worst(NamedTuple):
    symptom: Symptom
    jump: JumpHeading | None  # None for a bout that began between jumps.
    date: str


def worst(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter, stays: list[Stay]
) -> Worst | None:
    span = worst_span(visibility, person, visible)
    if span is None:
        return None
    jump = None
    made = next(itinerary.jumps_made(stays, span.occasion), None)
    if made:
        [leg] = itinerary.legs(visibility, [made])
        at_the_exit = made.arrived and span.start == leg.end
        if span.occasion <= made.last_event or at_the_exit:
            jump = heading(visibility, stays, made, leg)
    symptom = timed_symptom(visibility, person, visible, span)
    return Worst(symptom, jump, visibility.state.rules.date(span.start))


def _is_during(
    visible: VisibleCharacter, entry: TimelineEntry, made: JumpMade, leg: JumpState
) -> bool:
    if entry.occasion <= made.last_event:
        return True
    # From outside, a bout imposed just after the exit looks like one that was rolled at it.
    if entry.symptom and not visible.details:
        return made.arrived and entry.time == leg.end
    return False


def _place(visibility: Visibility, entry: TimelineEntry, made: JumpMade, leg: JumpState) -> None:
    """Say at what point of its jump an entry came."""
    rules = visibility.state.rules
    gone = entry.time - leg.start
    hour = f"hour {gone // HOUR}"
    if entry.phase == MID_JUMP:
        entry.when = f"{TITLES[MID_JUMP]}, {hour}"
        return
    if not entry.phase:
        is_last = made.arrived and entry.occasion >= made.last_event
        if is_last and made.first_event == made.last_event:
            entry.phase = ENTRY  # With Void sickness alone, a jump is one event.
        elif is_last:
            entry.phase = EXIT
        elif gone:
            entry.phase = MID_JUMP
        else:
            entry.phase = ENTRY
    if entry.phase == MID_JUMP:
        entry.when = hour.capitalize()
    elif rules.jump_sickness:
        entry.when = TITLES[entry.phase]
    else:
        entry.when = TITLES[EventKind.TRANSIT]
