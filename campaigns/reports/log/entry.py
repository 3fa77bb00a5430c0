from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.reports.results import CheckResult, Pass
from campaigns.reports.visibility import VisibleCharacter


class Outcome(NamedTuple):
    """What a check, a ruling or the passing of time did to one person, on one track."""

    who: VisibleCharacter
    track: str
    level: int  # The severity or the Void penalty. 0 is no new sickness.
    seconds: int = 0
    wording: str = ""
    level_before: int = 0
    seconds_before: int = 0  # What was left of the bout that they had.
    cured: bool = False


@dataclass
class Entry:
    """One item of the log, in words."""

    date: str
    title: str
    time: int = field(default=0, kw_only=True)
    kind: str = field(default="", kw_only=True)  # The event's. It is blank for recoveries.
    outcomes: list[Outcome] = field(default_factory=list, kw_only=True)
    movers: dict[str, list[VisibleCharacter]] = field(default_factory=dict, kw_only=True)
    # What is said of one person, such as "END 7 → 9".
    remarks: list[tuple[VisibleCharacter, str]] = field(default_factory=list, kw_only=True)
    destination: str = field(default="", kw_only=True)
    lines: list[str] = field(default_factory=list)
    moves: dict[str, list[str]] = field(default_factory=dict)  # Such as "Archived": names.
    routine: bool = False  # Time passing, which the dates on paper show already.
    is_check: bool = False
    results: list[CheckResult] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)
    more: int = 0  # Results left out of a crowd.
    note: str = ""
    private: bool = False
    ship: str = ""
    ship_uid: str = ""
    jump: int | None = None
    begins_jump: bool = False
    event: int | None = None  # For the referee alone, to edit the note.
    session: str = ""  # The game session that begins here; for the referee alone.

    @property
    def rolled(self) -> list[CheckResult]:
        return [result for result in self.results if result.dice]

    @property
    def observed(self) -> list[CheckResult]:
        """Symptoms, of those whose dice the reader may not see."""
        return [result for result in self.results if not result.dice]
