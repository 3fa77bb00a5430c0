from campaigns.models.identities import Campaign, Character, GameSession, Kind, LogNote, Plot, Ship
from campaigns.models.log import (
    Bout,
    CharacterRevision,
    Check,
    Event,
    Jump,
    LogRow,
    RulesRevision,
    ScoreChange,
    ShipRevision,
    Track,
)

__all__ = [
    "Bout",
    "Campaign",
    "Character",
    "CharacterRevision",
    "Check",
    "Event",
    "GameSession",
    "Jump",
    "Kind",
    "LogNote",
    "LogRow",
    "Plot",
    "RulesRevision",
    "ScoreChange",
    "Ship",
    "ShipRevision",
    "Track",
]
