"""The result of reading a roster: a person, a problem or a heading for each line."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from campaigns import limits
from campaigns.text_input import one_line

_EXCERPT = 60
# Room for a full ship whose characters take several lines each.
MOST_LINES = 10 * limits.ABOARD


class Unreadable(ValueError):
    """A line or a file can't be read. The message is written for the referee."""


Value = str | int | bool | None


def as_cells(values: Mapping[str, Value]) -> dict[str, str]:
    """Values as the text of a table's cells. A no is an empty cell."""
    return {
        name: "yes" if value is True else str(value)
        for name, value in values.items()
        if value is not None and value is not False
    }


class Written(NamedTuple):
    """A line or a row as it was given."""

    place: str
    text: str


@dataclass(frozen=True)
class Recruit:
    name: str
    stat: int
    kind: str | None = None
    station: str = ""
    # A value for each further column of details.DETAILS that the roster has.
    extras: Mapping[str, Value] = field(default_factory=dict)
    # What was left out, though the name and the stat are sure.
    warning: str = ""
    written: tuple[Written, ...] = field(default=(), compare=False)
    # From the referee's own roster, so it was checked when they were first added.
    is_downloaded: bool = field(default=False, compare=False)

    @property
    def draft(self) -> dict[str, str]:
        names = ("name", "stat", "kind", "station")
        return as_cells({name: getattr(self, name) for name in names} | dict(self.extras))


@dataclass(frozen=True)
class Problem:
    where: str
    text: str
    reason: str
    # For what may be a person: the best guess at each detail, for the referee to put right.
    draft: Mapping[str, str] = field(default_factory=dict)
    written: tuple[Written, ...] = ()

    def __str__(self) -> str:
        quoted = f" (“{self.text}”)" if self.text else ""
        return f"{self.where}{quoted}: {self.reason}"


@dataclass(frozen=True)
class Heading:
    written: tuple[Written, ...]
    ignored_columns: tuple[str, ...] = ()
    passengers: int = 0  # As in "6 passengers", who can be generated.

    @property
    def warning(self) -> str:
        if not self.ignored_columns:
            return ""
        return f"These columns are ignored: {', '.join(self.ignored_columns)}."


# Each line that says something is in the `written` of exactly one outcome.
Outcome = Recruit | Problem | Heading


@dataclass
class Reading:
    outcomes: list[Outcome]  # In the order of the input.

    @property
    def recruits(self) -> list[Recruit]:
        return [each for each in self.outcomes if isinstance(each, Recruit)]

    @property
    def passengers(self) -> int:
        """How many were counted and not listed."""
        return sum(
            each.passengers
            for each, below in zip_longest(self.outcomes, self.outcomes[1:])
            if isinstance(each, Heading) and not isinstance(below, Recruit)
        )

    @property
    def problems(self) -> list[Problem]:
        return [each for each in self.outcomes if isinstance(each, Problem)]


@dataclass(frozen=True)
class Source:
    """Where the roster came from, and which stat the campaign wants from it."""

    file_name: str
    stat_label: str | None
    names_taken: Set[str] = frozenset()  # Names to avoid when naming unnamed people.

    def problem(self, place: str, text: str, reason: str) -> Problem:
        return Problem(self.where(place), excerpt(text), reason)

    def doubt(self, written: tuple[Written, ...], reason: str, draft: Mapping[str, str]) -> Problem:
        place, text = written[0]
        return Problem(self.where(place), excerpt(text), reason, draft, written)

    def where(self, place: str) -> str:
        return one_line(", ".join(filter(None, (self.file_name, place)))) or "pasted text"


def gather(outcomes: Iterable[Outcome]) -> Reading:
    """Collect the outcomes, and raise Unreadable as soon as there are too many."""
    reading = Reading([])
    people = 0
    for outcome in outcomes:
        reading.outcomes.append(outcome)
        people += isinstance(outcome, Recruit)
        if people > limits.ABOARD:
            raise Unreadable(
                f"This lists more than {limits.ABOARD:,} people, the most that a ship can have "
                "aboard. Split it into one list for each ship."
            )
        check_length(len(reading.outcomes) - people)
    return reading


def check_length(lines: int) -> None:
    if lines > MOST_LINES:
        raise Unreadable(
            f"This has more than {MOST_LINES:,} lines, and a ship can have at most "
            f"{limits.ABOARD:,} people aboard. Keep only one ship's roster in it."
        )


def excerpt(text: str) -> str:
    line = one_line(text.strip()[: 10 * _EXCERPT])
    if len(line) <= _EXCERPT:
        return line
    return line[: _EXCERPT - 1] + "…"
