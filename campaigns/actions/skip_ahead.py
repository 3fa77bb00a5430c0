"""Many jumps in one action. They are recorded just as if the referee had made each by hand."""

from typing import NamedTuple

from campaigns import limits
from campaigns.actions import clock, jumps
from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event
from campaigns.state import CampaignState, ShipState
from rules.calendars import HOUR

AVERAGE_ROLLED_JUMP = 169 * HOUR  # 148 + 6D hours.


class Pace(NamedTuple):
    """The seconds that a skip spends in each jump, and in port between two jumps."""

    in_jump: int
    in_port: int
    is_exact: bool

    @classmethod
    def of(cls, state: CampaignState, leader: ShipState, seconds_in_port: int) -> "Pace":
        length = jumps.usual_length(state, leader)
        if length is None:
            return cls(AVERAGE_ROLLED_JUMP, seconds_in_port, is_exact=False)
        return cls(length, seconds_in_port, is_exact=True)

    def time_for(self, count: int) -> int:
        return count * self.in_jump + (count - 1) * self.in_port

    def jumps_within(self, seconds: int) -> int:
        return (seconds + self.in_port) // max(self.in_jump + self.in_port, 1)


def skip_ahead(context: ActionContext, ship: ShipState, count: int, seconds_in_port: int) -> Event:
    """Make `count` jumps, but stop early if another ship is due to leave jump."""
    leader = context.state.squadron(ship)[0]
    check(context.state, leader, count)
    event = context.append(Event.Kind.SKIP, ship_id=leader.id, planned=count)
    for made in range(count):
        if made and seconds_in_port:
            clock.advance(context, seconds_in_port)
        if _waits_for_an_exit(context) or not _jump(context, leader):
            break
        if _waits_for_an_exit(context):
            break
    return event


def check(state: CampaignState, leader: ShipState, count: int) -> None:
    """Raises Refused if these jumps cannot be skipped."""
    if leader.under_way:
        raise Refused(f"{leader.name} is in jump. Exit that jump first.")
    if due := jumps.due_before(state, state.clock + 1):
        raise Refused(f"{due.name} is due to leave jump now. Run that exit first.")
    people = len(state.checking_in_squadron(leader))
    if people * count > limits.SKIP_CHECKS:
        most = limits.SKIP_CHECKS // people
        raise Refused(f"With {people:,} people checking, skip at most {most:,} jumps at a time.")


def _jump(context: ActionContext, leader: ShipState) -> bool:
    """Make one jump, and return whether the squadron arrived."""
    state = context.state
    course = jumps.plotted(context, leader)
    is_cut_short = jumps.due_before(state, state.clock + (course.seconds or 0)) is not None
    if is_cut_short and not state.rules.jump_sickness:
        clock.to_next_exit(context)  # A jump through the Void cannot stop half way.
    else:
        jumps.execute_and_arrive(context, leader, course)
    return not is_cut_short


def _waits_for_an_exit(context: ActionContext) -> bool:
    return jumps.due_before(context.state, context.state.clock + 1) is not None
