"""Bringing in a roster: the box that takes it, and the preview that is edited before saving."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaigns import limits, roster
from campaigns.actions.crew import Newcomer
from campaigns.forms.crew import sheet_fields
from campaigns.state import State, Vessel

NOT_CHECKING = ("robot", "low berth")


class Cell(NamedTuple):
    name: str
    column: str
    label: str
    value: str
    error: str


class Row(NamedTuple):
    number: int
    keep: bool
    cells: list[Cell]
    remark: str


def read(text: str, files: Sequence["UploadedFile[bytes]"], stat_label: str) -> roster.Reading:
    readings = [roster.read_text(text, stat_label)] if text.strip() else []
    # One byte past the limit is enough for the reader to refuse a file.
    readings += [
        roster.read_file(file.name or "file", file.read(limits.ROSTER_FILE + 1), stat_label)
        for file in files
    ]
    recruits = [recruit for reading in readings for recruit in reading.recruits]
    problems = [problem for reading in readings for problem in reading.problems]
    if len(recruits) > limits.ABOARD:
        reason = f"That is {len(recruits):,} people, and a ship holds {limits.ABOARD:,}."
        return roster.Reading([], [roster.Problem("All together", "", reason)])
    return roster.Reading(recruits, problems)


class Preview:
    """Up to 2,000 editable rows, checked by the character form's own fields."""

    def __init__(self, data: Mapping[str, Any], state: State, ship: Vessel) -> None:
        self.fields = sheet_fields(state.rules)
        self.taken = {person.name.casefold(): person for person in state.people.values()}
        self.ship = ship
        self.hidden = "hidden" in data
        self.newcomers: list[Newcomer] = []
        numbers = (n for n in range(limits.ABOARD) if f"name-{n}" in data)
        self.rows = [self._row(data, number) for number in numbers]
        self.valid = len(self.newcomers) == sum(row.keep for row in self.rows)

    @classmethod
    def of(cls, recruits: Sequence[roster.Recruit], state: State, ship: Vessel) -> "Preview":
        aboard = {person.name.casefold() for person in state.aboard(ship)}
        data: dict[str, str] = {}
        for number, recruit in enumerate(recruits):
            values = {**asdict(recruit), "kind": recruit.kind or "pc"}
            if recruit.station.casefold() in NOT_CHECKING:
                values |= {"station": "", "exempt": recruit.station}
            if recruit.name.casefold() not in aboard:
                values["keep"] = "on"
            data |= {f"{name}-{number}": str(v) for name, v in values.items() if v is not None}
        return cls(data, state, ship)

    def _row(self, data: Mapping[str, Any], number: int) -> Row:
        keep, values = f"keep-{number}" in data, dict[str, Any]()
        cells = list(self._cells(data, number, values))
        if keep and len(values) == len(self.fields):
            self.newcomers.append(Newcomer(**values, hidden=self.hidden))
        remark = ""
        if namesake := self.taken.get(values.get("name", "").casefold()):
            here = namesake.ship_id == self.ship.id
            remark = "Already aboard." if here else "Already in the campaign, though not aboard."
        return Row(number, keep, cells, remark)

    def _cells(
        self, data: Mapping[str, Any], number: int, values: dict[str, Any]
    ) -> Iterator[Cell]:
        for column, field in self.fields.items():
            name, error = f"{column}-{number}", ""
            try:
                values[column] = field.clean(data.get(name, ""))
            except forms.ValidationError as invalid:
                error = " ".join(invalid.messages)
            yield Cell(name, column, str(field.label), data.get(name, ""), error)
