"""The models' enumerations, kept apart so that code can use them without importing models."""

from django.db import models


class Track(models.TextChoices):
    JUMP = "jump", "Jump sickness"
    VOID = "void", "Void sickness"


class Kind(models.TextChoices):
    PC = "pc", "Player character"
    CREW = "crew", "Crew"
    PASSENGER = "passenger", "Passenger"


class Plot(models.TextChoices):
    PATRON = "patron"
    ANTAGONIST = "antagonist"


class Step(models.TextChoices):
    """A check that can be asked for. Each value is a phase of a jump."""

    ENTRY = "entry", "entering jump"
    ADJUSTMENT = "adjustment", "a mid-jump check"
    EXIT = "exit", "leaving jump"
