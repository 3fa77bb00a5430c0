"""What Undo and Redo would do, in words."""

from typing import NamedTuple

from campaigns.models import Campaign, Event
from campaigns.state import CampaignState, state_of


class History(NamedTuple):
    undo: str  # Blank if there is nothing to undo.
    redo: str


def history(campaign: Campaign) -> History:
    state = state_of(campaign)
    undo = ""
    if state.last_event.kind != Event.Kind.BEGIN:
        undo = _name_action(state, state.last_event)
    redo = ""
    if undone := campaign.redoable():
        redo = _name_action(state, undone[-1])
    return History(undo, redo)


def _name_action(state: CampaignState, last_event: Event) -> str:
    what = _what(state, last_event)
    if last_event.character_id and last_event.character_id in state.people:
        return f"{what} ({state.people[last_event.character_id].name})"
    if len(state.ships) > 1 and last_event.ship_id in state.ships:
        return f"{what} ({state.ships[last_event.ship_id or 0].name})"
    return what


def _what(state: CampaignState, event: Event) -> str:
    if event.joined and event.kind == Event.Kind.EXIT:
        return f"all of jump {event.jump_number}"
    if event.joined and event.kind == Event.Kind.CLOCK:
        return "entry checks"  # The whole jump stopped short, at another ship's exit.
    if event.kind == Event.Kind.CLOCK:
        return f"+{state.rules.calendar.format_brief(event.elapsed, in_days=True)}"
    if event.kind == Event.Kind.TRANSIT:
        return f"Void jump {event.jump_number}"
    return event.get_kind_display()
