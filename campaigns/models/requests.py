"""Players' dice on their way into a check. None of this is in the log or the campaign file."""

from django.db import models

from campaigns.models.identities import Campaign, random_id


class RollRequest(models.Model):
    """The referee's request for one check. Executing the check ends it."""

    class Step(models.TextChoices):
        EXECUTE = "execute", "entering jump"
        ADJUST = "adjust", "in mid-jump"
        EXIT = "exit", "leaving jump"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    ship_ids = models.JSONField()
    step = models.CharField(max_length=10, choices=Step)
    hold = models.BooleanField()
    cancelled = models.BooleanField(default=False)
    situation = models.CharField(max_length=32)  # See campaigns.state.roll_requests.
    panel = models.TextField(blank=True)  # What the referee had typed, as a query string.


class PlayerRoll(models.Model):
    """What one character was asked for, and the dice so far. Those are never replaced."""

    request = models.ForeignKey(RollRequest, models.CASCADE, related_name="rolls")
    uid = models.CharField(max_length=12, default=random_id)
    # A plain id, because undoing someone's arrival must not reach outside the log.
    character_id = models.BigIntegerField()
    terms = models.CharField(max_length=32)
    easier = models.JSONField()  # By track.
    dice = models.JSONField(default=dict)  # By track, as campaigns.state.rolls stores them.
    is_repeat = models.BooleanField(default=False)  # Their earlier roll went out of date.


class Claim(models.Model):
    """The one phone that may roll for a character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="claims")
    character_id = models.BigIntegerField(unique=True)
    phone = models.CharField(max_length=32)  # The random value of its cookie.
