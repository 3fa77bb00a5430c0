"""Someone's worst bout, and the jump on which they had it."""

from typing import NamedTuple

from campaigns.history import itinerary
from campaigns.history.itinerary import Stay
from campaigns.history.worst import worst_span
from campaigns.screens.timeline.sections import JumpHeading, heading
from campaigns.state import CharacterState
from campaigns.state.condition import Symptom, timed_symptom
from campaigns.state.visibility import Visibility, VisibleCharacter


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
