"""What is true as of an event. Actions and reports both start here."""

from campaigns.state.campaign import CampaignState, state_of
from campaigns.state.characters import CharacterState
from campaigns.state.ships import JumpState, ShipState
from campaigns.state.spans import BoutSpan

__all__ = ["BoutSpan", "CampaignState", "CharacterState", "JumpState", "ShipState", "state_of"]
