"""The log: events, and the rows that each one owns. Rows are appended and never updated."""

from typing import ClassVar, TypeAlias

from django.db import models

from campaigns import limits
from campaigns.choices import Track
from campaigns.event_kinds import SPECS, TITLES, EventKind, Spec
from campaigns.models.identities import Campaign, Character, Ship
from campaigns.models.querysets import (
    BoutQuerySet,
    CheckQuerySet,
    EventQuerySet,
    LogQuerySet,
    ModifierQuerySet,
)


class Event(models.Model):
    """One thing that happened. Its id is its sequence number, which is never reused."""

    Kind: TypeAlias = EventKind

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    time = models.BigIntegerField()  # The clock afterwards, in seconds since the campaign began.
    elapsed = models.BigIntegerField(default=0)
    joined = models.BooleanField(default=False)  # Undone together with the event before it.
    # Plain ids: a ship or character belongs to an event, and keys both ways would be a cycle.
    ship_id = models.BigIntegerField(null=True)
    character_id = models.BigIntegerField(null=True)
    medic_id = models.BigIntegerField(null=True)  # The character who gave a treatment.
    jump_number = models.IntegerField(null=True)
    corrects = models.BigIntegerField(null=True)
    # The intended seconds of a port call or jumps of a skip, before another ship's exit cut it.
    planned = models.BigIntegerField(null=True, db_column="asked")
    # The note alone can be edited afterwards.
    note = models.CharField(max_length=limits.NOTE, blank=True)
    note_public = models.BooleanField(default=False)
    note_held = models.BooleanField(default=False)  # Public, but hidden until Reveal.

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="event_in_order"),
            models.Index(fields=["ship_id", "jump_number"], name="event_of_jump"),
            models.Index(
                fields=["character_id"],
                condition=models.Q(corrects__isnull=False),
                name="correction_of_character",
            ),
            models.Index(
                fields=["campaign", "id"],
                condition=models.Q(note_public=True),
                name="event_with_public_note",
            ),
        ]

    @property
    def spec(self) -> Spec:
        return SPECS[self.kind]

    @property
    def title(self) -> str:
        return TITLES[self.kind]


class LogRow(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")

    objects = LogQuerySet.as_manager()

    class Meta:
        abstract = True


class PersonalRow(LogRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        abstract = True


class RulesRevision(LogRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    values = models.TextField()  # A rules.table.TableRules, as JSON.


class ShipRevision(LogRow):
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    first_jump = models.IntegerField()


class ShipPlace(LogRow):
    """A ship's port, when no jump took it there. It holds until the ship's next Jump row.

    Editing a route appends no event, so it attaches one of these to an earlier event.
    """

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)


class SquadronRevision(LogRow):
    """Ships whose latest rows name the same leader are a squadron. The leader names itself too."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    leader_id = models.BigIntegerField(null=True)


class Jump(LogRow):
    """A jump as this event left it. The last row for a ship and number is the truth."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+", db_index=False)
    number = models.IntegerField()
    origin = models.CharField(max_length=limits.NAME, blank=True)
    destination = models.CharField(max_length=limits.NAME, blank=True)
    start = models.BigIntegerField()
    end = models.BigIntegerField()
    under_way = models.BooleanField()
    # If ships jumped together, the id of the one that led. The leader's row has it too.
    leader_id = models.BigIntegerField(null=True)
    # After a secret misjump, the destination that the players still see.
    announced = models.CharField(max_length=limits.NAME, blank=True, null=True)  # noqa: DJ001
    # The route's port that the jump set out for, reached on arrival. Blank for a detour.
    planned_port = models.CharField(max_length=limits.NAME, blank=True)

    class Meta:
        indexes = [models.Index(fields=["ship", "event"], name="jump_of_ship")]


class Modifier(LogRow):
    """Makes checks for one sickness easier or harder, for a person or for a whole ship."""

    class Lasts(models.TextChoices):
        CHECK = "check", "for the next check"
        JUMP = "jump", "for this jump"
        REMOVED = "removed", "until it is removed"
        EXIT = "exit", "for the exit check"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="modifiers")
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+", null=True)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    track = models.CharField(max_length=4, choices=Track)
    easier = models.SmallIntegerField()  # Negative is harder.
    lasts = models.CharField(max_length=10, choices=Lasts)
    label = models.CharField(max_length=limits.NAME, blank=True)
    public = models.BooleanField(default=False)
    # The one column that is updated. Undoing that event brings the modifier back.
    ended_by = models.ForeignKey(Event, models.SET_NULL, related_name="+", null=True)

    objects: ClassVar = ModifierQuerySet.as_manager()


class CharacterRevision(PersonalRow):
    class Change(models.TextChoices):
        ADDED = "added"
        MOVED = "moved"
        EDITED = "edited"
        RETIRED = "retired"
        DISCARDED = "discarded"  # The referee discarded their player's dice.

    MOVES = (Change.ADDED, Change.MOVED, Change.RETIRED)

    change = models.CharField(max_length=10, choices=Change)
    # What was edited, a retiring career, or the discarded totals with spaces between. No names.
    detail = models.CharField(max_length=limits.NOTE, blank=True)
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+", null=True)
    archived = models.BooleanField(default=False)
    disembarked = models.BooleanField(default=False)  # They left at a port call.
    stat = models.SmallIntegerField()
    # The log calls an edited field by its verbose name.
    dice_count = models.SmallIntegerField("dice", null=True)
    dm = models.SmallIntegerField("personal DM", null=True)
    factor = models.SmallIntegerField("Void factor", null=True)
    exempt = models.CharField(max_length=limits.NAME, blank=True)  # Why they do not check.
    jumps_before = models.IntegerField("jumps played on paper", default=0)

    class Meta:
        indexes = [models.Index(fields=["character", "event"], name="revision_of_character")]


class OccasionRow(PersonalRow):
    """A row that a correction can supersede, by writing another with the same occasion."""

    occasion = models.BigIntegerField()  # Its event, or for a correction the check's event.

    class Meta:
        abstract = True


class Check(OccasionRow):
    class Outcome(models.TextChoices):
        CRITICAL_SUCCESS = "critical_success"
        SUCCESS = "success"
        FAILURE = "failure"
        CRITICAL_FAILURE = "critical_failure"
        REMOVED = "removed"

    track = models.CharField(max_length=4, choices=Track)
    time = models.BigIntegerField()
    target = models.SmallIntegerField()  # The stat, or the Void score.
    # For a corrected Void check, the stat that it was judged with. A first score follows from it.
    stat = models.SmallIntegerField(null=True)
    dice_count = models.SmallIntegerField(null=True)  # How many dice a Jump sickness check threw.
    dm = models.SmallIntegerField(default=0)
    easier = models.SmallIntegerField(default=0)  # The sum of their modifiers.
    level_before = models.SmallIntegerField(default=0)
    left_before = models.BigIntegerField(default=0)
    dice = models.TextField()  # See campaigns.state.rolls.
    # Which dice the player supplied, such as "check severity". Dice that have faces were
    # rolled on a phone, and the others were typed on it.
    by_player = models.CharField(max_length=limits.NAME, blank=True)
    by_a_friend = models.BooleanField(default=False)  # Rolled on another player's phone.
    friend_id = models.BigIntegerField(null=True)  # That player's character, if it is known.
    missed_roll = models.BooleanField(default=False)  # The player was asked but did not roll.
    outcome = models.CharField(max_length=16, choices=Outcome)
    ruled = models.BooleanField(default=False)
    margin = models.SmallIntegerField(null=True)
    level = models.SmallIntegerField(null=True)  # The severity, or the Void penalty.
    seconds = models.BigIntegerField(null=True)
    wording = models.CharField(max_length=limits.NAME, blank=True)
    score_after = models.SmallIntegerField(null=True)
    # How many Void checks the character has made, this one included.
    void_checks = models.IntegerField(null=True, db_column="career")

    objects: ClassVar = CheckQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["character", "track", "event"], name="check_of_character"),
            models.Index(fields=["occasion"], name="check_of_occasion"),
        ]


class Bout(OccasionRow):
    """A spell of sickness. From `start` on, it overrides earlier rows. Level 0 means well."""

    class Cause(models.TextChoices):
        CHECK = "check"
        ESCALATION = "escalation"
        CURE = "cure"
        IMPOSED = "imposed"
        TREATED = "treated"
        WITHDRAWN = "withdrawn"  # By a correction: the check's bout never happened.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    track = models.CharField(max_length=4, choices=Track)
    cause = models.CharField(max_length=10, choices=Cause)
    origin = models.BigIntegerField()  # The event that began the bout, which a treatment keeps.
    level = models.SmallIntegerField()
    wording = models.CharField(max_length=limits.NAME, blank=True)
    start = models.BigIntegerField()
    end = models.BigIntegerField()
    # The latest end among this row and those it replaces. Rows with a horizon before a moment
    # cannot matter at that moment, which is what keeps "now" cheap after thousands of jumps.
    horizon = models.BigIntegerField()

    objects: ClassVar = BoutQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "horizon"], name="bout_by_horizon"),
            models.Index(fields=["character", "horizon"], name="bout_of_character"),
        ]


class ScoreChange(OccasionRow):
    class Reason(models.TextChoices):
        TYPED = "typed", "Starting score, typed"
        GIVEN = "given", "Starting score: a player character’s +20"
        PASSED = "passed", "Starting score: first-jump check passed"
        FAILED = "failed", "Starting score: first-jump check failed"
        TESTED = "tested", "Starting score: first-jump check"
        AGED = "aged", "Earlier jumps, rolled unseen"
        FAILURE = "failure", "Failed the check"
        ADJUSTMENT = "adjustment", "Adjusted"
        CORRECTION = "correction", "Corrected"

    # The reasons for a starting score that is worked out from the stat.
    DERIVED = (Reason.GIVEN, Reason.PASSED, Reason.FAILED, Reason.TESTED)

    reason = models.CharField(max_length=10, choices=Reason)
    change = models.SmallIntegerField()
    score = models.SmallIntegerField(null=True)  # None: untested again, after a correction.
    void_checks = models.IntegerField(db_column="career")
    dice = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["character", "event"], name="score_of_character")]
