from dataclasses import dataclass, field

from campaigns.reports.results import CheckResult, Pass


@dataclass
class Entry:
    """One item of the log, in words."""

    date: str
    title: str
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
