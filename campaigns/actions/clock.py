"""Moving the game clock. It never passes an exit that is due."""

from campaigns.actions.play import Play, Refused
from campaigns.models import Event


def advance(play: Play, seconds: int) -> None:
    state = play.state
    if seconds <= 0:
        raise Refused("The clock only moves forward. To go back, use Undo.")
    if leg := state.next_exit:
        if leg.end == state.clock:
            name = state.ships[leg.ship_id].name
            raise Refused(f"{name} is due to leave jump now. Exit the jump, or change its length.")
        seconds = min(seconds, leg.end - state.clock)
    play.append(Event.Kind.CLOCK, elapsed=seconds)


def to_next_recovery(play: Play) -> None:
    if play.state.next_recovery is None:
        raise Refused("Nobody is waiting to recover.")
    advance(play, play.state.next_recovery - play.state.clock)


def to_next_exit(play: Play) -> None:
    if play.state.next_exit is None:
        raise Refused("No ship is in jump.")
    advance(play, max(play.state.next_exit.end - play.state.clock, 1))
