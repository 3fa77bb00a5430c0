"""A page of someone's career: a section for each jump, and for what happened between them."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.event_kinds import TITLES, EventKind
from campaigns.history import itinerary
from campaigns.history.career import Career, Known, Skipped, careers
from campaigns.history.itinerary import JumpMade, Stay
from campaigns.screens.timeline.entries import TimelineEntry, timeline_entry
from campaigns.state import CharacterState, JumpState
from campaigns.state.visibility import Visibility, VisibleCharacter
from rules.calendars import HOUR

ENTRY = "entry"
MID_JUMP = "adjustment"
EXIT = "exit"


class JumpHeading(NamedTuple):
    """A jump's number, route and dates. A skip ahead is shown as its last jump."""

    key: str  # Identifies the jump in a URL.
    ship_id: int
    ship_uid: str
    ship: str  # Blank for someone who has only ever served on one.
    first_number: int
    number: int
    start: int
    end: int
    port: str
    route: str
    dates: str
    under_way: bool  # With them still aboard.
    arrived: bool  # They were aboard at its exit.

    @property
    def is_skip(self) -> bool:
        return self.first_number < self.number

    @property
    def title(self) -> str:
        if self.is_skip:
            return f"jumps {self.first_number}–{self.number}"
        return f"jump {self.number}"


@dataclass
class TimelineSection:
    """A jump and what followed it. The first section has no jump: it is what came before."""

    jump: JumpHeading | None
    during: list[TimelineEntry] = field(default_factory=list)
    after: list[TimelineEntry] = field(default_factory=list)
    was_aboard: bool = True

    @property
    def lines(self) -> list[TimelineEntry]:
        return [entry for entry in self.during if not entry.is_plain_pass]

    @property
    def was_sick(self) -> bool:
        return any(entry.symptom for entry in self.during)


class Timeline(NamedTuple):
    person: CharacterState
    who: VisibleCharacter
    score_before: int | None
    sections: list[TimelineSection]  # Oldest first.

    @property
    def jumps(self) -> list[TimelineSection]:
        return self.sections[1:]


def timelines(
    visibility: Visibility, people: Sequence[Known], stays: list[Stay], page: itinerary.Page
) -> list[Timeline]:
    """A timeline for each person, all on the jumps made during `stays`."""
    legs = itinerary.legs(visibility, page.jumps)
    jumps = [
        heading(visibility, stays, made, leg) for made, leg in zip(page.jumps, legs, strict=True)
    ]
    starts = [made.first_event for made in page.jumps]
    skips = [
        Skipped(made.first_event, made.last_event, jump.end, following - 1)
        for made, jump, following in zip(
            page.jumps, jumps, [*starts[1:], page.last_event + 1], strict=False
        )
        if jump.is_skip
    ]
    since = legs[0].start if page.first_event and legs else 0
    events = range(page.first_event, page.last_event + 1)
    everyones = careers(visibility, people, events, since, skips)
    return [
        Timeline(
            person,
            who,
            everyones[person.id].score_before,
            _sections(visibility, who, everyones[person.id], page.jumps, jumps),
        )
        for person, who in people
    ]


def _sections(
    visibility: Visibility,
    who: VisibleCharacter,
    career: Career,
    made: list[JumpMade],
    jumps: list[JumpHeading],
) -> list[TimelineSection]:
    sections = [TimelineSection(jump) for jump in (None, *jumps)]
    starts = [each.first_event for each in made]
    for happening in career.happenings:
        entry = timeline_entry(visibility, happening)
        index = bisect_right(starts, entry.occasion)
        if index and _is_during(who, entry, made[index - 1], jumps[index - 1]):
            _place(visibility, entry, made[index - 1], jumps[index - 1])
            sections[index].during.append(entry)
        else:
            entry.when = visibility.state.rules.date(entry.time)
            sections[index].after.append(entry)
    return sections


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
        first_number=made.first_number,
        number=leg.number,
        start=leg.start,
        end=leg.end,
        port=leg.destination,
        route=leg.route,
        dates=dates,
        under_way=not made.arrived and made.last_event >= state.up_to,
        arrived=made.arrived,
    )


def _is_during(
    visible: VisibleCharacter, entry: TimelineEntry, made: JumpMade, leg: JumpHeading
) -> bool:
    if entry.occasion <= made.last_event:
        return True
    # In a squadron, other ships check just after the first. And to a viewer without details, a
    # bout imposed just after the exit must look like one that was rolled at it.
    if entry.phase or (entry.symptom and not visible.details):
        return made.arrived and entry.time == leg.end
    return False


def _place(visibility: Visibility, entry: TimelineEntry, made: JumpMade, leg: JumpHeading) -> None:
    """Say at what point of its jump an entry came."""
    rules = visibility.state.rules
    if leg.is_skip:
        entry.phase = ENTRY
        entry.when = "In the skip"
        return
    gone = entry.time - leg.start
    hour = f"hour {gone // HOUR}"
    if entry.phase == MID_JUMP:
        entry.when = f"{TITLES[MID_JUMP]}, {hour}"
        return
    is_at_entry = entry.phase == ENTRY and not gone
    is_at_arrival = made.arrived and entry.time == leg.end
    if entry.phase and not (is_at_entry or is_at_arrival):
        # A correction can put them in the check of a ship that they were not aboard.
        entry.phase = MID_JUMP
        entry.when = f"Another ship’s check, {hour}"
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
