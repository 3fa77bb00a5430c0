"""Every kind of event: its name, and what the rest of the app needs to know about it.

A new game action adds one row to EventKind.
"""

from typing import Literal, NamedTuple

from django.db import models


class Spec(NamedTuple):
    # The method of history.event_entries.EventEntries that puts it into words.
    describer: Literal[
        "rules",
        "ship",
        "squadron",
        "roster",
        "jump",
        "clock",
        "skip",
        "personal",
        "modifier",
        "request",
    ]
    # The table in which such an event must have a row, by its name in the campaign file.
    owns: str = ""
    # For a crew check: "entry", "adjustment" or "exit". Blank for any other event.
    phase: str = ""
    starts_jump: bool = False
    moves_clock: bool = False
    of_jump: bool = False  # The event has a ship_id and a jump_number.
    of_person: bool = False  # The event has a character_id.
    corrects: bool = False  # The event's `corrects` is the id of the crew check that it changes.


_STEP = Spec("jump", owns="jumps", of_jump=True)
_CORRECTION = Spec("personal", owns="checks", of_jump=True, of_person=True, corrects=True)


class EventKind(models.TextChoices):
    """Each row is the stored value, the spec, and the name that every screen gives it."""

    spec: Spec

    def __new__(cls, value: str, spec: Spec) -> "EventKind":
        # Django takes the label off the end of the row, and passes the rest here.
        kind = str.__new__(cls, value)
        kind._value_ = value
        kind.spec = spec
        return kind

    BEGIN = "begin", Spec("rules", owns="rules"), "The campaign begins"
    RULES = "rules", Spec("rules", owns="rules"), "Change of rules"
    SHIP = "ship", Spec("ship", owns="ship_revisions"), "Change of ships"
    SQUADRON = "squadron", Spec("squadron", owns="squadrons"), "Change of squadron"
    ROSTER = "roster", Spec("roster", owns="character_revisions"), "Change of crew"
    DMS = "dms", Spec("roster", owns="character_revisions"), "Personal DMs"
    ASK = "ask", Spec("request"), "Request to roll"
    CANCEL = "cancel", Spec("roster"), "Cancelled request"
    DISCARD = "discard", Spec("roster", owns="character_revisions"), "Discarded dice"
    ENTRY = "entry", _STEP._replace(phase="entry", starts_jump=True), "Entry"
    ADJUSTMENT = "adjustment", _STEP._replace(owns="", phase="adjustment"), "Mid-jump check"
    EXIT = "exit", _STEP._replace(phase="exit", moves_clock=True), "Exit"
    TRANSIT = (
        "transit",
        _STEP._replace(phase="entry", starts_jump=True, moves_clock=True),
        "Void jump",
    )
    CLOSE = "close", _STEP._replace(moves_clock=True), "Exit without checks"
    REPLOT = "replot", _STEP, "Change of course"
    WARNING = "warning", _STEP._replace(owns=""), "Misjump"  # Announces a misjump to players.
    MODIFIER = "modifier", Spec("modifier"), "Change of modifiers"
    CLOCK = "clock", Spec("clock", moves_clock=True), "Time passes"
    # Each of these begins an action, whose clock moves, jumps and boardings are joined events.
    PORT = "port", Spec("roster"), "Port call"
    SKIP = "skip", Spec("skip"), "Skip ahead"
    CORRECTION = "correction", _CORRECTION, "Change of result"
    OVERRIDE = "override", _CORRECTION, "Referee’s ruling"
    IMPOSE = "impose", Spec("personal", owns="bouts", of_person=True), "Referee’s ruling"
    TREAT = "treat", Spec("personal", owns="bouts", of_person=True), "Treatment"
    SCORE = "score", Spec("personal", owns="score_changes", of_person=True), "Void score adjustment"


# By the value that an event stores.
SPECS: dict[str, Spec] = {kind.value: kind.spec for kind in EventKind}
TITLES: dict[str, str] = {kind.value: str(kind.label) for kind in EventKind}
CREW_CHECKS = [kind for kind, spec in SPECS.items() if spec.phase]
JUMP_STARTS = [kind for kind, spec in SPECS.items() if spec.starts_jump]
