"""What Undo and Redo would do, in words."""

from typing import NamedTuple

from campaigns.models import Campaign, Event
from campaigns.state import CampaignState, state_of, waiting
from campaigns.state.undo_steps import last_of_action, redoable
from campaigns.wording.lists import listed

MOST_NAMED = 2


class UndoLabels(NamedTuple):
    undo: str  # Blank if there is nothing to undo.
    redo: str


def undo_labels(campaign: Campaign) -> UndoLabels:
    state = state_of(campaign)
    undo = ""
    if state.last_event.kind != Event.Kind.BEGIN:
        undo = _name_action(state, state.last_action, state.last_event)
        if owners := _whose_dice_go(campaign, state):
            undo += f", with the dice of {listed(owners, MOST_NAMED)}"
    redo = ""
    if undone := redoable(campaign):
        redo = _name_action(state, undone, last_of_action(undone))
    return UndoLabels(undo, redo)


def _whose_dice_go(campaign: Campaign, state: CampaignState) -> list[str]:
    """The names of those whose waiting dice Undo would take away, along with their request."""
    lost = (row for row in waiting.rolls(campaign) if row.event_id >= state.last_action.pk)
    return [state.people[row.character_id].name for row in lost]


def _name_action(state: CampaignState, first: Event, last: Event) -> str:
    what = _what(state, first, last)
    if first.character_id and first.character_id in state.people:
        return f"{what} ({state.people[first.character_id].name})"
    if first.ship_id and last.ship_id not in (None, first.ship_id):
        return f"{what} (squadron)"
    if first.kind != Event.Kind.SQUADRON and len(state.ships) > 1 and first.ship_id in state.ships:
        return f"{what} ({state.ships[first.ship_id or 0].name})"
    return what


def _what(state: CampaignState, first: Event, last: Event) -> str:
    if first.kind == Event.Kind.ENTRY and last.kind == Event.Kind.EXIT:
        return f"all of jump {first.jump_number}"
    if first.kind == Event.Kind.CLOCK:
        return f"+{state.rules.calendar.format_elapsed(first.elapsed)}"
    if first.kind == Event.Kind.TRANSIT:
        return f"{first.title} {first.jump_number}"
    if first.kind == Event.Kind.SCORE:  # Its title starts with a proper name.
        return first.title
    return first.title[0].lower() + first.title[1:]
