"""Reading the jump panel's inputs from a request, so that they can be stored."""

from django.http import QueryDict

from campaigns import limits
from campaigns.actions.typed import Box
from campaigns.state import CampaignState, ShipState
from campaigns.state.typed import SHIP_BOXES, Typed
from campaigns.text_input import one_line
from campaigns.wording.roll_text import DICE_NAMES

DICE_BOXES = {f"{track}.{purpose}" for track, names in DICE_NAMES.items() for purpose in names}


def next_check(state: CampaignState, leader: ShipState) -> str:
    """Names the check that is to come, so that nothing typed for one is kept for another."""
    checks = state.crew_checks(leader)
    name = f"{leader.uid}-{checks[-1].pk if checks else 0}"
    return f"{name}-in-jump" if leader.under_way else name


def changed_boxes(
    data: QueryDict, state: CampaignState, leader: ShipState, typed: Typed
) -> dict[Box, str]:
    """A die's box is named `uid.track.purpose`. A box that was not sent has not changed."""
    if data.get("for_check") not in (None, next_check(state, state.ships[leader.id])):
        return {}
    people = {person.uid: person for person in state.people.current.values()}
    changed: dict[Box, str] = {}
    for name, sent in data.items():
        text = one_line(str(sent)[: 2 * limits.NOTE])
        uid, _, die = name.partition(".")
        if name in SHIP_BOXES and text != typed.for_ship(leader.id).get(name, ""):
            changed[leader, name] = text
        person = people.get(uid)
        if person and die in DICE_BOXES and text != typed.for_character(person.id).get(die, ""):
            changed[person, die] = text
    return changed
