"""Caching by parts. A write to a table replaces the stamp of the part that it belongs to.

So what was read from a part is used again after any action that left it alone. Nothing is ever
invalidated, and workers need not agree.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, TypeVar, cast

from campaigns import models
from campaigns.models.identities import random_id

T = TypeVar("T")
# For each part: a random value, and the last event that can have changed it.
Stamps = Mapping[str, Sequence[Any]]


class Part(StrEnum):
    RULES = auto()
    SHIPS = auto()
    PEOPLE = auto()
    MODIFIERS = auto()
    NOTES = auto()
    JUMPS = auto()
    CHECKS = auto()
    BOUTS = auto()
    PORTS = auto()
    DICE = auto()
    TYPED = auto()


# Events belong to no part, because nearly every action writes one.
MODELS_OF: dict[Part, list[Any]] = {
    Part.RULES: [models.RulesRevision],
    Part.SHIPS: [models.Ship, models.ShipRevision, models.ShipPlace, models.SquadronRevision],
    Part.PEOPLE: [models.Character, models.CharacterRevision],
    Part.MODIFIERS: [models.Modifier],
    Part.NOTES: [models.LogNote, models.GameSession],
    Part.JUMPS: [models.Jump],
    Part.CHECKS: [models.Check, models.ScoreChange],
    Part.BOUTS: [models.Bout],
    Part.PORTS: [models.PlannedPort],
    Part.DICE: [models.RollRequest, models.PlayerRoll],
    Part.TYPED: [models.TypedValue],
}


def stamps_of(campaign: models.Campaign) -> Stamps:
    """A part has no stamp of its own until the campaign is first played after a restore."""
    stored: Stamps = campaign.part_stamps
    return {part: stored.get(part, (campaign.stamp, campaign.redo_head)) for part in Part}


def restamp(campaign: models.Campaign, part: Part) -> None:
    """Random, so that a rollback or a restored backup cannot give a stamp a second meaning."""
    campaign.part_stamps = campaign.part_stamps | {part: [random_id(), campaign.redo_head]}


def shared(stamps: Stamps, as_of: int, key: Hashable, read: Callable[[], T], *parts: Part) -> T:
    """Memoise what was read from some parts. With no stamps or no parts, it is read afresh."""
    if not (stamps and parts):
        return read()
    slot = _slot(key, *((stamps[part][0], min(as_of, stamps[part][1])) for part in parts))
    if not slot:
        slot.append(read())
    return cast("T", slot[0])


@lru_cache(maxsize=128)
def _slot(*key: Hashable) -> list[object]:
    return []
