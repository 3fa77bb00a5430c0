"""Which jumps someone has made, a page at a time."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from campaigns.models import CharacterRevision, Event, Jump
from campaigns.state import CharacterState, JumpState
from campaigns.state.ships import load_jumps
from campaigns.state.undo_steps import first_of_action, last_of_action
from campaigns.state.visibility import Visibility

JUMPS_A_PAGE = 9
# A skip counts as one jump of a page, but all its bouts are read. This caps skipped jumps.
MOST_JUMPS_READ = 100

Boarding = tuple[int | None, int]  # A ship, or None for ashore, and the event that put them there.


class Stay(NamedTuple):
    """A stretch of the log for which someone was aboard one ship."""

    ship_id: int
    first_event: int
    last_event: int

    def has(self, event: int) -> bool:
        return self.first_event <= event <= self.last_event


class JumpMade(NamedTuple):
    """A jump or a whole skip, and the stretch of the log for which they were aboard in it."""

    ship_id: int
    number: int
    first_event: int
    last_event: int
    arrived: bool  # They were aboard at its exit.
    is_joined: bool = False  # Something else began the action: a skip, or another ship's entry.
    earlier_jumps: int = 0  # How many jumps of a skip came before the one that is numbered.

    @property
    def first_number(self) -> int:
        return self.number - self.earlier_jumps

    def is_part_of(self, other: "JumpMade") -> bool:
        return self.ship_id == other.ship_id and self.number == other.number


class Page(NamedTuple):
    """Some jumps, oldest first, and the stretch of the log that runs up to the next page's."""

    jumps: list[JumpMade]
    first_event: int
    last_event: int
    back: int  # How many pages are later.
    has_earlier: bool


def stays(visibility: Visibility, person: CharacterState) -> list[Stay]:
    """The ships that someone has been aboard, and when, newest first."""
    return stays_of(visibility, [person])[person.id]


def stays_of(visibility: Visibility, people: Collection[CharacterState]) -> dict[int, list[Stay]]:
    state = visibility.state
    ids = [person.id for person in people]
    revisions = CharacterRevision.objects.filter(character__in=ids).as_of(state.head)
    corrections = _corrections(visibility, people)
    by_person: dict[int, list[Stay]] = defaultdict(list)
    rows = revisions.order_by("character_id", "event_id", "id")
    moves = rows.values_list("character_id", "ship_id", "event_id")
    for person_id, theirs in groupby(moves, key=lambda row: row[0]):
        boardings = [next(same)[1:] for _, same in groupby(theirs, key=lambda row: row[1])]
        left = state.head
        for ship_id, boarded in reversed(_backdated(boardings, corrections[person_id])):
            if ship_id in state.ships and boarded <= left:
                by_person[person_id].append(Stay(ship_id, boarded, left))
            left = min(left, boarded - 1)
    return by_person


def _corrections(
    visibility: Visibility, people: Collection[CharacterState]
) -> dict[int | None, list[Event]]:
    """By person. A viewer who does not see someone's dice is told of no correction to them."""
    with_dice = [person.id for person, who in visibility.characters(people) if who.details]
    events = Event.objects.filter(character_id__in=with_dice, corrects__isnull=False)
    by_person = defaultdict(list)
    for event in events.as_of(visibility.state.head):
        by_person[event.character_id].append(event)
    return by_person


def _backdated(boardings: Sequence[Boarding], corrections: list[Event]) -> list[Boarding]:
    """Someone who boards late, and is then added to that ship's check, was aboard for it."""
    moments = [boarded for _, boarded in boardings]
    backdated = list(boardings)
    for correction in corrections:
        check = correction.corrects or 0
        then = bisect_right(moments, check) - 1
        if then >= 0 and boardings[then][0] == correction.ship_id:
            continue
        latest = bisect_right(moments, correction.pk) - 1
        ship_id, boarded = backdated[latest]
        if ship_id == correction.ship_id:
            backdated[latest] = (ship_id, min(boarded, check))
    return backdated


def jumps_made(their_stays: list[Stay], until: int) -> Iterator[JumpMade]:
    """Their jumps, lazily, from event `until` backwards. One they left and rejoined comes twice."""
    for stay in their_stays:
        if stay.first_event <= until:
            yield from _jumps_in(stay._replace(last_event=min(stay.last_event, until)))


def page(their_stays: list[Stay], head: int, back: int) -> Page:
    """One page of a timeline, with each skip as one jump. Too large a `back` gives the earliest."""
    for candidate in _pages(_skips_folded(jumps_made(their_stays, head)), head, JUMPS_A_PAGE):
        if candidate.back == back:
            break
    return candidate


def pages(their_stays: list[Stay], head: int, size: int) -> Iterator[Page]:
    """Pages of single jumps, newest first. There is always at least one page."""
    return _pages(jumps_made(their_stays, head), head, size)


def _pages(jumps: Iterator[JumpMade], head: int, size: int) -> Iterator[Page]:
    newest_first: list[JumpMade] = []
    last_event = head
    back = 0
    for made in jumps:
        if newest_first and newest_first[-1].is_part_of(made):
            # They left in mid-jump and came back, with no other jump in between.
            newest_first[-1] = newest_first[-1]._replace(first_event=made.first_event)
            continue
        skipped = sum(each.earlier_jumps for each in newest_first)
        if len(newest_first) == size or skipped >= MOST_JUMPS_READ:
            first_event = newest_first[-1].first_event
            yield Page(newest_first[::-1], first_event, last_event, back, has_earlier=True)
            newest_first = []
            last_event = first_event - 1
            back += 1
        newest_first.append(made)
    yield Page(newest_first[::-1], 0, last_event, back, has_earlier=False)


def _skips_folded(newest_first: Iterator[JumpMade]) -> Iterator[JumpMade]:
    latest = next(newest_first, None)
    while latest:
        earlier = next(newest_first, None)
        skip = _skip_that_made(latest) if earlier and latest.is_joined else None
        while skip and earlier and earlier.first_event > skip.pk:
            latest = latest._replace(
                first_event=earlier.first_event, earlier_jumps=latest.number - earlier.number
            )
            earlier = next(newest_first, None)
        yield latest
        latest = earlier


def _skip_that_made(made: JumpMade) -> Event | None:
    """The skip event that made this jump, or None if no skip both began and finished it."""
    opening = first_of_action(Event.objects.get(pk=made.first_event))
    if opening.kind != Event.Kind.SKIP or not made.arrived:
        return None
    return opening if made.last_event <= last_of_action(opening).pk else None


def legs(visibility: Visibility, jumps: list[JumpMade]) -> list[JumpState]:
    """Each jump's route and times, in order. A skip's span from its first jump to its last."""
    numbers: dict[int, tuple[int, int]] = {}
    for made in jumps:
        lowest, highest = numbers.get(made.ship_id, (made.first_number, made.number))
        numbers[made.ship_id] = (min(lowest, made.first_number), max(highest, made.number))
    loaded = load_jumps(visibility.state.head, numbers).values()
    by_number = {(leg.ship_id, leg.number): leg for leg in loaded}
    jump_legs = []
    for made in jumps:
        first = by_number[made.ship_id, made.first_number]
        last = visibility.leg(by_number[made.ship_id, made.number])
        jump_legs.append(last._replace(origin=first.origin, start=first.start))
    return jump_legs


def leg_as_now_known(visibility: Visibility, ship_id: int, number: int) -> JumpState:
    [leg] = load_jumps(visibility.state.head, {ship_id: (number, number)}).values()
    return visibility.leg(leg)


def _jumps_in(stay: Stay) -> Iterator[JumpMade]:
    jumps = Jump.objects.filter(ship=stay.ship_id).as_of(stay.last_event).reverse()
    rows = jumps.values_list("number", "event_id", "under_way", "event__joined", named=True)
    for number, of_jump in groupby(rows.iterator(chunk_size=32), key=lambda row: row.number):
        steps = list(of_jump)
        entry = min(steps, key=lambda step: step.event_id)
        exited = min((step.event_id for step in steps if not step.under_way), default=None)
        if exited and exited < stay.first_event:
            return
        yield JumpMade(
            ship_id=stay.ship_id,
            number=number,
            first_event=max(entry.event_id, stay.first_event),
            last_event=exited or stay.last_event,
            arrived=exited is not None,
            is_joined=entry.event__joined,
        )
