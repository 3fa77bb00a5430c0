"""The state after an action's writes, without reading again what they left alone.

A skip of 200 jumps appends 600 events, and reading the state after each took most of its time.
"""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Bout, Check, Event, Jump, LogRow, ScoreChange
from campaigns.state.campaign import CampaignState
from campaigns.state.ships import JumpState

# Parts of a CampaignState that an event changes only through its rows.
CARRIED = ("rules", "_rules_row", "ships", "people")


def after_event(before: CampaignState, event: Event) -> CampaignState:
    return _state(before, event.pk, _parts(before, *CARRIED) | {"last_event": event})


def after_rows(before: CampaignState, rows: Sequence[LogRow]) -> CampaignState:
    """Rows that a jump writes are applied. After any other, everything is read again."""
    parts = _parts(before, *CARRIED, "last_event")
    ships = dict(parts.get("ships", {}))
    people = dict(parts.get("people", {}))
    for row in rows:
        if isinstance(row, Check):
            if row.career is not None and row.character_id in people:
                people[row.character_id] = people[row.character_id]._replace(career=row.career)
        elif isinstance(row, ScoreChange):
            if row.character_id in people:
                people[row.character_id] = people[row.character_id]._replace(score=row.score)
        elif isinstance(row, Jump):
            if row.ship_id in ships:
                leg = JumpState._make(getattr(row, name) for name in JumpState._fields)
                ships[row.ship_id] = ships[row.ship_id]._replace(last=leg)
        elif not isinstance(row, Bout):
            return CampaignState(before.campaign_id, before.head)
    if "ships" in parts:
        parts["ships"] = ships
    if "people" in parts:
        parts["people"] = people
    return _state(before, before.head, parts)


def _parts(state: CampaignState, *names: str) -> dict[str, Any]:
    """Those that have been read. A cached property keeps its value in the instance."""
    return {name: vars(state)[name] for name in names if name in vars(state)}


def _state(before: CampaignState, head: int, parts: dict[str, Any]) -> CampaignState:
    state = CampaignState(before.campaign_id, head)
    vars(state).update(parts)
    return state
