"""Modifiers in words."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import Modifier
from campaigns.state import CampaignState
from campaigns.state.visibility import Visibility


class ShownModifier(NamedTuple):
    words: str
    is_secret: bool


def brief(state: CampaignState, modifier: Modifier) -> ShownModifier:
    """Such as "Anti-nausea patch: easier by 2"."""
    words = _amount(modifier)
    if modifier.track == Track.VOID and state.rules.jump_sickness:
        words = f"Void {words}"
    if modifier.label:
        words = f"{modifier.label}: {words}"
    return ShownModifier(words[0].upper() + words[1:], not modifier.public)


def in_full(visibility: Visibility, modifier: Modifier) -> str:
    """Such as "Kiera: Jump sickness easier by 2 for this jump (anti-nausea patch)"."""
    owner = _owner_name(visibility, modifier)
    lasts = Modifier.Lasts(modifier.lasts).label
    words = f"{owner}: {Track(modifier.track).label} {_amount(modifier)} {lasts}"
    if modifier.label:
        words += f" ({modifier.label})"
    return words


def _amount(modifier: Modifier) -> str:
    way = "easier" if modifier.easier > 0 else "harder"
    return f"{way} by {abs(modifier.easier)}"


def _owner_name(visibility: Visibility, modifier: Modifier) -> str:
    state = visibility.state
    if modifier.character_id:
        visible = visibility.character(state.people[modifier.character_id])
        return visible.name if visible else ""
    if len(state.ships) == 1:
        return "Everyone"
    return f"Everyone aboard {state.ships[modifier.ship_id or 0].name}"
