"""Who the next check would catch still ill, which makes a failure a level worse."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.log.narration import Narrator
from campaigns.state import ShipState, spans
from campaigns.state.visibility import Visibility


class StillIll(NamedTuple):
    words: str
    is_secret: bool


def still_ill(visibility: Visibility, ship: ShipState) -> StillIll | None:
    state = visibility.state
    leg = ship.under_way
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
    names = Narrator(state.rules).people([who for _, who in visibility.characters(ill)])
    words = f"Still ill at the exit: {names}." if leg else f"Still ill: {names}."
    return StillIll(words, any(map(visibility.secrets, ill)))
