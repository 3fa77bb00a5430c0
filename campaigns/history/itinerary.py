"""Which jumps someone has made, a page at a time."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from campaigns.models import CharacterRevision, Jump
from campaigns.state import CampaignState, CharacterState, JumpState
from campaigns.state.ships import load_jumps
from campaigns.state.visibility import Visibility

JUMPS_A_PAGE = 10


class Stay(NamedTuple):
    """A stretch of the log for which someone was aboard one ship."""

    ship_id: int
    first_event: int
    last_event: int


class JumpMade(NamedTuple):
    """A jump, and the stretch of the log for which they were aboard in it."""

    ship_id: int
    number: int
    first_event: int
    last_event: int
    arrived: bool  # They were aboard at its exit.

    def is_part_of(self, other: "JumpMade") -> bool:
        return self.ship_id == other.ship_id and self.number == other.number


class Page(NamedTuple):
    """Some jumps, oldest first, and the stretch of the log that runs up to the next page's."""

    jumps: list[JumpMade]
    first_event: int
    last_event: int
    back: int  # How many pages are later.
    has_earlier: bool


def stays(state: CampaignState, person: CharacterState) -> list[Stay]:
    """Newest first."""
    revisions = CharacterRevision.objects.filter(character=person.id).as_of(state.head)
    by_ship = groupby(revisions.values_list("ship_id", "event_id"), key=lambda row: row[0])
    moves = [next(rows) for _, rows in by_ship]
    found = []
    left = state.head
    for ship_id, boarded in reversed(moves):
        if ship_id in state.ships:
            found.append(Stay(ship_id, boarded, left))
        left = boarded - 1
    return found


def jumps_made(their_stays: list[Stay], until: int) -> Iterator[JumpMade]:
    """Back from an event, reading only as far as is asked. A jump that they rejoined repeats."""
    for stay in their_stays:
        if stay.first_event <= until:
            yield from _jumps_in(stay._replace(last_event=min(stay.last_event, until)))


def page(their_stays: list[Stay], head: int, back: int) -> Page:
    """Past the earliest page, it is the earliest."""
    for found in pages(their_stays, head, JUMPS_A_PAGE):
        if found.back == back:
            break
    return found


def pages(their_stays: list[Stay], head: int, size: int) -> Iterator[Page]:
    """Newest first. There is always one."""
    newest_first: list[JumpMade] = []
    last_event = head
    back = 0
    for made in jumps_made(their_stays, head):
        if newest_first and newest_first[-1].is_part_of(made):
            # They left in mid-jump and came back, with no other jump in between.
            newest_first[-1] = newest_first[-1]._replace(first_event=made.first_event)
            continue
        if len(newest_first) == size:
            first_event = newest_first[-1].first_event
            yield Page(newest_first[::-1], first_event, last_event, back, has_earlier=True)
            newest_first = []
            last_event = first_event - 1
            back += 1
        newest_first.append(made)
    yield Page(newest_first[::-1], 0, last_event, back, has_earlier=False)


def legs(visibility: Visibility, jumps: list[JumpMade]) -> list[JumpState]:
    """The route and times of each jump, in the same order."""
    numbers: dict[int, tuple[int, int]] = {}
    for made in jumps:
        lowest, highest = numbers.get(made.ship_id, (made.number, made.number))
        numbers[made.ship_id] = (min(lowest, made.number), max(highest, made.number))
    loaded = load_jumps(visibility.state.head, numbers).values()
    by_number = {(leg.ship_id, leg.number): leg for leg in loaded}
    return [visibility.leg(by_number[made.ship_id, made.number]) for made in jumps]


def leg_as_now_known(visibility: Visibility, ship_id: int, number: int) -> JumpState:
    [leg] = load_jumps(visibility.state.head, {ship_id: (number, number)}).values()
    return visibility.leg(leg)


def _jumps_in(stay: Stay) -> Iterator[JumpMade]:
    jumps = Jump.objects.filter(ship=stay.ship_id).as_of(stay.last_event).reverse()
    rows = jumps.values_list("number", "event_id", "under_way").iterator(chunk_size=32)
    for number, of_jump in groupby(rows, key=lambda row: row[0]):
        steps = list(of_jump)
        entered = min(event for _, event, _ in steps)
        exited = min((event for _, event, under_way in steps if not under_way), default=None)
        if exited and exited < stay.first_event:
            return
        yield JumpMade(
            ship_id=stay.ship_id,
            number=number,
            first_event=max(entered, stay.first_event),
            last_event=exited or stay.last_event,
            arrived=exited is not None,
        )
