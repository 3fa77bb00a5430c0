"""Who the next check would catch still ill, which makes a failure a level worse."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.log.summariser import Summariser
from campaigns.state import CharacterState, ShipState, spans
from campaigns.state.visibility import Visibility


class StillIll(NamedTuple):
    words: str
    is_secret: bool


def still_ill(visibility: Visibility, ship: ShipState) -> StillIll | None:
    state = visibility.state
    leg = ship.under_way
    if not leg and ship.last and ship.last.end == state.clock:
        return _on_arrival(visibility, ship)
    if Track.JUMP not in state.rules.tracks("exit" if leg else "entry"):
        return None
    moment = leg.end if leg else state.clock
    ill = [
        person
        for person in state.checking_in_squadron(ship)
        if spans.worst(state.spans_of(person), Track.JUMP, moment)
    ]
    if not ill:
        return None
    return _naming(visibility, "Still ill at the exit" if leg else "Still ill", ill)


def _on_arrival(visibility: Visibility, ship: ShipState) -> StillIll:
    """A reminder, because it is easy to jump again without letting the days in port go by."""
    state = visibility.state
    arrived = "No time has passed in port yet."
    ill = [person for person in state.checking_in_squadron(ship) if state.running(person)]
    if not ill:
        return StillIll(arrived, is_secret=False)
    return _naming(visibility, f"{arrived} Still ill", ill)


def _naming(visibility: Visibility, opening: str, ill: list[CharacterState]) -> StillIll:
    names = Summariser(visibility.state.rules).people(
        [who for _, who in visibility.characters(ill)]
    )
    return StillIll(f"{opening}: {names}.", any(map(visibility.secrets, ill)))
