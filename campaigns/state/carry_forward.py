"""The state after an action's writes, without reading again what they left alone.

A skip of 200 jumps appends 600 events, and reading the state after each took most of its time.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from campaigns.models import Bout, Check, Event, Jump, LogRow, ScoreChange
from campaigns.state.campaign import CampaignState
from campaigns.state.ships import JumpState

# Parts of a CampaignState that an event changes only through its rows.
CARRIED = ("rules", "_rules_row", "ships")


def after_event(before: CampaignState, event: Event) -> CampaignState:
    state = CampaignState(before.campaign_id, event.pk)
    hand_on(before, state)
    vars(state)["last_event"] = event
    return state


def after_rows(before: CampaignState, rows: Sequence[LogRow]) -> CampaignState:
    """Rows that a jump writes are applied. After any other, everything is read again."""
    state = CampaignState(before.campaign_id, before.head)
    if not {type(row) for row in rows} <= {Check, ScoreChange, Jump, Bout}:
        return state
    hand_on(before, state)
    ships = vars(state).get("ships", {})
    people = vars(state.people).get("current", {})
    changes: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for row in rows:
        if isinstance(row, Check) and row.career is not None:
            changes[row.character_id]["career"] = row.career
        elif isinstance(row, ScoreChange):
            changes[row.character_id]["score"] = row.score
        elif isinstance(row, Jump) and row.ship_id in ships:
            leg = JumpState._make(getattr(row, name) for name in JumpState._fields)
            ships[row.ship_id] = ships[row.ship_id]._replace(last=leg)
    for person_id in changes.keys() & people.keys():
        people[person_id] = people[person_id]._replace(**changes[person_id])
    return state


def hand_on(source: CampaignState, target: CampaignState) -> None:
    """Give one state a copy of what another has read."""
    _copy(source, target, *CARRIED)
    _copy(source.people, target.people, "current")
    if source.head == target.head:
        _copy(source, target, "last_event")


def _copy(source: Any, target: Any, *names: str) -> None:
    """A cached property keeps its value in the instance, once it has been read."""
    for name in vars(source).keys() & names:
        value = vars(source)[name]
        vars(target)[name] = dict(value) if isinstance(value, dict) else value
