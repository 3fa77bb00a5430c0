"""What waits for a check: a request to roll, the players' dice, and what the referee has typed.

Each row is in force from its `event` until the event in its `ended_by`, so undo and redo carry it
like any other. Unlike the log's rows, it may be written and changed long after its event.
"""

from typing import ClassVar

from django.db import models

from campaigns import limits
from campaigns.choices import Step, Track
from campaigns.models.identities import Campaign, Character, Ship, random_id
from campaigns.models.log import Event, LogRow
from campaigns.models.querysets import EndingQuerySet


class WaitingRow(LogRow):
    ended_by = models.ForeignKey(Event, models.SET_NULL, related_name="+", null=True)

    objects: ClassVar = EndingQuerySet.as_manager()

    class Meta:
        abstract = True


class RollRequest(WaitingRow):
    """The referee's request for a squadron's next check. Only the latest one counts."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roll_requests")
    uid = models.CharField(max_length=12, default=random_id)
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    step = models.CharField(max_length=10, choices=Step)

    class Meta:
        indexes = [models.Index(fields=["campaign", "event"], name="request_in_order")]


class PlayerRoll(WaitingRow):
    """One character's dice. `event` is the request, or for a re-roll the discard before it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="player_rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    step = models.CharField(max_length=10, choices=Step)
    # The cookie of the phone that rolled. A restore or a new link leaves it blank.
    phone = models.CharField(max_length=32, blank=True, default="")
    by_a_friend = models.BooleanField(default=False)  # That phone was not playing this character.
    friend_id = models.BigIntegerField(null=True)  # The character that it was playing, if any.
    # As campaigns.state.rolls stores them.
    jump_dice = models.TextField(blank=True)
    void_dice = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "ended_by"], name="roll_waiting")]

    @property
    def player_id(self) -> int | None:
        """The character whose player rolled, if that is known."""
        return self.friend_id if self.by_a_friend else self.character_id

    def dice(self, track: str) -> str:
        return self.jump_dice if track == Track.JUMP else self.void_dice

    def set_dice(self, track: str, stored: str) -> None:
        if track == Track.JUMP:
            self.jump_dice = stored
        else:
            self.void_dice = stored


class TypedValue(WaitingRow):
    """The text in one box of the jump panel. `event` is the check before the one it is for."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="typed_values")
    # A die belongs to a character, and any other box to a ship.
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+", null=True)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    name = models.CharField(max_length=20)  # Such as "jump.check" or "destination".
    # Longer than any box allows, so that overlong text can be shown again with its error.
    text = models.CharField(max_length=2 * limits.NOTE)

    class Meta:
        indexes = [models.Index(fields=["campaign", "ended_by"], name="typed_waiting")]
