"""Moving the game clock. It stops when any ship is due to leave jump."""

from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event
from campaigns.state import ShipState


def advance(context: ActionContext, seconds: int) -> None:
    state = context.state
    if seconds <= 0:
        raise Refused("The clock only moves forward. To go back, use Undo.")
    leg = state.next_exit
    if leg:
        if leg.end == state.clock:
            name = state.ships[leg.ship_id].name
            raise Refused(f"{name} is due to leave jump now. Exit the jump, or change its length.")
        seconds = min(seconds, leg.end - state.clock)
    context.append(Event.Kind.CLOCK, elapsed=seconds)


def to_next_recovery(context: ActionContext, ship: ShipState) -> None:
    recovery = context.state.next_recovery(ship)
    if recovery is None:
        raise Refused("Nobody aboard is waiting to recover.")
    advance(context, recovery.moment - context.state.clock)


def to_next_exit(context: ActionContext) -> None:
    if context.state.next_exit is None:
        raise Refused("No ship is in jump.")
    advance(context, max(context.state.next_exit.end - context.state.clock, 1))
