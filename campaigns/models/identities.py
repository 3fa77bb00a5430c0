"""Models that are edited in place, so undo never brings back an old name, note or secret."""

import secrets

from django.conf import settings
from django.db import models

from campaigns import limits
from campaigns.choices import Kind, Plot
from campaigns.models.querysets import CampaignQuerySet, CharacterQuerySet, PlannedPortQuerySet

BASE32 = "abcdefghijklmnopqrstuvwxyz234567"


def random_id() -> str:
    return "".join(BASE32[byte % 32] for byte in secrets.token_bytes(12))


class Campaign(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    in_bin = models.BooleanField(default=False)

    code = models.CharField(max_length=12, unique=True, default=random_id)
    link_on = models.BooleanField(default=True)
    show_time_left = models.BooleanField(default=True)
    phones_roll = models.BooleanField(default=False)
    players_may_type = models.BooleanField(default=True)
    code_on_screen = models.BooleanField(default=False)

    # Event ids. Those up to `head` are in force; those after it, up to `redo_head`, can be redone.
    # While a campaign is being restored or deleted, it has no head, and nobody can open it.
    head = models.BigIntegerField(default=0)
    redo_head = models.BigIntegerField(default=0)
    # While the hold is on, the players get no event from this id on. It is at most head + 1.
    hold = models.BigIntegerField(null=True)

    version = models.BigIntegerField(default=0)
    # Replaced by every action, so that it can key a cache. Random, so a rollback cannot reuse one.
    stamp = models.CharField(max_length=12, default=random_id)
    # For each part in state/stamps.py: a stamp of its own, and the last event that can change it.
    part_stamps = models.JSONField(default=dict)
    # Counts the changes of name or secret that players could notice.
    public_edits = models.BigIntegerField(default=0)
    records = models.IntegerField(default=0)
    played_at = models.DateTimeField(null=True)

    objects = CampaignQuerySet.as_manager()

    @property
    def page_stamp(self) -> str:
        """A cache key that changes whenever any page's content might."""
        # Players' rolls and the referee's typing leave `stamp` alone.
        waiting = (self.part_stamps.get(part, [""])[0] for part in ("dice", "typed"))
        return self.stamp + "".join(waiting)

    @property
    def held(self) -> bool:
        return self.hold is not None

    @property
    def players_head(self) -> int:
        """The last event that players may know of."""
        if self.hold:
            return min(self.head, self.hold - 1)
        return self.head


class GameSession(models.Model):
    """An evening's play: the events after event `after`, up to the next session."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    name = models.CharField(max_length=limits.NAME)
    after = models.BigIntegerField()


class LogNote(models.Model):
    """A standalone note in the log, written in a game session just after event `after`.

    Undoing that event keeps the note, which is then shown at the end of the log.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    after = models.BigIntegerField()
    text = models.CharField(max_length=limits.NOTE)
    public = models.BooleanField(default=False)
    held = models.BooleanField(default=False)  # Public, but hidden until Reveal.
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="notes")


class Identity(models.Model):
    """Something with a name, which exists while the event that made it is in force."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    event = models.ForeignKey("Event", models.CASCADE, related_name="+")
    uid = models.CharField(max_length=12, default=random_id)
    name = models.CharField(max_length=limits.NAME)

    class Meta:
        abstract = True


class Ship(Identity):
    hidden = models.BooleanField(default=False)


class PlannedPort(models.Model):
    """A port on a ship's route. It is still ahead unless its `taken_by` event is in force.

    Replacing a route sets `taken_by` on the old ports and `copied_by` on the new, so undo works.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ports")
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    taken_by = models.ForeignKey("Event", models.SET_NULL, related_name="+", null=True)
    copied_by = models.ForeignKey("Event", models.CASCADE, related_name="+", null=True)

    objects = PlannedPortQuerySet.as_manager()


class Character(Identity):
    # The kind decides what players see, so it is kept here, where undo cannot change it.
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PC)
    station = models.CharField(max_length=limits.NAME, blank=True)
    plot = models.CharField(max_length=10, choices=Plot, blank=True)
    notes = models.TextField(max_length=limits.PRIVATE_NOTES, blank=True)
    hidden = models.BooleanField(default=False)
    public_name = models.CharField(max_length=limits.NAME, blank=True)
    public_role = models.CharField(max_length=limits.NAME, blank=True)
    # Players see their stat, dice and score.
    details_shown = models.BooleanField(default=False, db_column="opened")
    starred = models.BooleanField(default=False)  # The referee's mark. Players never see it.
    # Derived, to speed up queries: see ashore.py.
    ashore_since = models.ForeignKey("Event", models.SET_NULL, related_name="+", null=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "ashore_since"], name="character_ashore")]
