"""What is true as of an event. Actions and reports both start here."""

from campaigns.state.campaign import CampaignState, state_of
from campaigns.state.characters import CharacterState
from campaigns.state.checks import CheckRecord, check_records
from campaigns.state.ships import JumpState, ShipState
from campaigns.state.spans import BoutSpan

__all__ = [
    "BoutSpan",
    "CampaignState",
    "CharacterState",
    "CheckRecord",
    "JumpState",
    "ShipState",
    "check_records",
    "state_of",
]
