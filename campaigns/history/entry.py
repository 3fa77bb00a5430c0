"""The entries and sections of the log. They hold only what their viewer may know."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.history.outcomes import Outcome
from campaigns.state import JumpState
from campaigns.state.visibility import VisibleCharacter

# Kinds of entry that have no Event row.
RECOVERY = "recovery"
SYMPTOMS = "symptoms"
NOTE = "note"


class ScoreAdjustment(NamedTuple):
    """A change to a Void score that no one check accounts for."""

    who: VisibleCharacter
    before: int
    after: int


class Move(NamedTuple):
    words: str  # Such as "Came aboard Far Horizon".
    spoken: str = ""  # As a line to read aloud, if it can be.
    ship: str = ""


class LinkToJumps(NamedTuple):
    """A link to a range of one ship's jumps in the log."""

    label: str
    ship_uid: str
    first_jump: int
    last_jump: int


@dataclass
class Entry:
    kind: str  # An event's kind, or one of the three above.
    time: int
    title: str = ""
    lines: list[str] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    movers: dict[Move, list[VisibleCharacter]] = field(default_factory=dict)
    # What is said of one person, such as "END 7 → 9".
    remarks: list[tuple[VisibleCharacter, str]] = field(default_factory=list)
    ship: str = ""
    ship_uid: str = ""
    jump: int | None = None
    leg: JumpState | None = None
    corrected_step: str = ""  # For a correction, the title of the check that it corrects.
    # A crew check's sicknesses, and those who faced it. Plain passes have no outcome by default.
    is_check: bool = False
    tracks: tuple[str, ...] = ()
    present: list[VisibleCharacter] = field(default_factory=list)
    adjustments: list[ScoreAdjustment] = field(default_factory=list)
    # For a skip that is folded into this entry: its jumps, and where they can be read.
    legs: list[JumpState] = field(default_factory=list)
    links: list[LinkToJumps] = field(default_factory=list)
    note: str = ""
    # The rest is for the referee alone.
    private: bool = False
    event: int | None = None
    note_id: int | None = None
    session: str = ""

    @property
    def full_title(self) -> str:
        if self.corrected_step:
            return f"{self.title}, jump {self.jump} {self.corrected_step.lower()}"
        return self.title


class Section(NamedTuple):
    """The entries from the start of one jump to the start of the next, oldest first."""

    jump: Entry | None  # The first step of its jump that is among the entries.
    entries: list[Entry]
