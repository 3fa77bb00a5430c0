"""Bringing in a roster: the box that takes it, and the preview that is edited before saving."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaigns import limits, roster
from campaigns.actions.crew import Newcomer
from campaigns.forms.crew import sheet_fields
from campaigns.forms.roster_matches import Match, Names, find_matches, find_repeats
from campaigns.roster.details import read_numbers
from campaigns.roster.extras import EXTRAS, as_cell, read_extras
from campaigns.roster.reading import Unreadable
from campaigns.state import CampaignState, CharacterState, ShipState

NOT_CHECKING = ("robot", "low berth")
# These have no box while their option is off, but are kept for when it is turned on.
NUMBER_TAGS = {"dice_count": "dice: {}", "dm": "personal DM {}", "void_score": "Void score {}"}
ADD_ANOTHER = "another"
DAMAGED = "This row's secrets were damaged on the way. Read the roster again."


class Cell(NamedTuple):
    name: str
    column: str
    label: str
    value: str
    error: str


class Tag(NamedTuple):
    text: str
    secret: bool


@dataclass
class PreviewRow:
    number: int
    keep: bool
    cells: list[Cell] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    hidden_inputs: dict[str, str] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    error: str = ""
    remark: str = ""
    # What a tick may mean, when the campaign has someone of this name.
    choices: dict[str, str] = field(default_factory=dict)
    choice: str = ""

    @property
    def valid(self) -> bool:
        return not (self.error or any(cell.error for cell in self.cells))

    @property
    def names(self) -> Names:
        return Names(self.values.get("name", ""), self.values.get("public_name", ""))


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

    def __init__(self, data: Mapping[str, Any], state: CampaignState, ship: ShipState) -> None:
        self.fields = sheet_fields(state.rules)
        self.state = state
        self.ship = ship
        self.hidden = "hidden" in data
        self.newcomers: list[Newcomer] = []
        self.returning: list[CharacterState] = []
        self.valid = True
        # Whether a ticked row has a namesake that the referee has not been asked about.
        self.undecided = False
        numbers = (n for n in range(limits.ABOARD) if f"name-{n}" in data)
        self.rows = [self._row(data, number) for number in numbers]
        names = {row.number: row.names for row in self.rows}
        matches = find_matches(names, state.people.values(), ship)
        repeats = find_repeats(names)
        for row in self.rows:
            match = matches.get(row.number)
            self._offer(row, match)
            if row.number in repeats:
                row.remark = f"{row.remark} Another row has this name too.".strip()
            if row.keep:
                self._take(row, match)

    @classmethod
    def of(
        cls, recruits: Sequence[roster.Recruit], state: CampaignState, ship: ShipState
    ) -> "Preview":
        data: dict[str, str] = {}
        for number, recruit in enumerate(recruits):
            data |= {f"{name}-{number}": text for name, text in _inputs(recruit).items()}
        return cls(data, state, ship)

    @property
    def has_namesakes(self) -> bool:
        return any(row.choices for row in self.rows)

    def _row(self, data: Mapping[str, Any], number: int) -> PreviewRow:
        row = PreviewRow(
            number, keep=f"keep-{number}" in data, choice=data.get(f"choice-{number}", "")
        )
        for column, box in self.fields.items():
            name = f"{column}-{number}"
            error = ""
            try:
                row.values[column] = box.clean(data.get(name, ""))
            except forms.ValidationError as invalid:
                error = " ".join(invalid.messages)
            row.cells.append(Cell(name, column, str(box.label), data.get(name, ""), error))
        for column in (*NUMBER_TAGS, "extras"):
            if column not in self.fields and data.get(f"{column}-{number}"):
                row.hidden_inputs[column] = data[f"{column}-{number}"]
        try:
            carried = _read_hidden_inputs(row.hidden_inputs)
        except Unreadable as reason:
            row.error = str(reason)
        else:
            row.values = carried | row.values
            row.tags = _tags(carried)
        return row

    def _offer(self, row: PreviewRow, match: Match | None) -> None:
        """Say who has this row's name. Only the referee's own choice adds a second of them."""
        if match is None:
            if row.keep and row.choice not in ("", ADD_ANOTHER):
                # The name was edited, so the row is not the person who was to be brought aboard.
                self.undecided = True
                row.remark = "Nobody in the campaign has this name, so this adds someone new."
            return
        person = match.person
        row.remark = self._whereabouts(match)
        can_return = match.first and person.ship_id != self.ship.id
        if can_return:
            row.choices[person.uid] = f"Bring {person.name} aboard, with their secrets and history"
        exposed = can_return and _lacks_cover(person, row)
        if exposed:
            row.remark += " This row hides or renames them, but the campaign does not."
        row.choices[ADD_ANOTHER] = "Add another person of this name"
        if row.keep and row.choice not in row.choices:
            self.undecided = True
            ashore = person.ship_id is None and not person.archived
            row.keep = can_return and ashore and match.by_true_name and not exposed
        if row.choice not in row.choices:
            row.choice = next(iter(row.choices))

    def _whereabouts(self, match: Match) -> str:
        person = match.person
        if person.ship_id == self.ship.id:
            place = "aboard"
        elif person.ship_id:
            place = f"in the campaign, aboard {self.state.ships[person.ship_id].name}"
        elif person.archived:
            place = "in the campaign, in the archive"
        else:
            place = "in the campaign, ashore"
        if match.by_true_name:
            return f"Already {place}."
        if person.public_name:
            return f"{person.name}, known as {person.public_name}, is already {place}."
        return f"{person.name} is already {place}."

    def _take(self, row: PreviewRow, match: Match | None) -> None:
        if match and row.choice == match.person.uid:
            self.returning.append(match.person)
        elif row.valid:
            if self.hidden:
                row.values["hidden"] = True
            self.newcomers.append(Newcomer(**row.values))
        else:
            self.valid = False


def _lacks_cover(person: CharacterState, row: PreviewRow) -> bool:
    """Whether bringing them aboard would show players someone whom the row keeps secret."""
    if person.hidden:
        return False
    if row.values.get("hidden"):
        return True
    return bool(row.names.public_name and not person.public_name)


def _inputs(recruit: roster.Recruit) -> dict[str, str]:
    """A row's inputs, as a browser would send them back."""
    values: dict[str, Any] = asdict(recruit) | {"kind": recruit.kind or "pc", "keep": "on"}
    extras = values.pop("extras")
    if "exempt" in extras:
        values["exempt"] = extras.pop("exempt")
    elif recruit.station.casefold() in NOT_CHECKING:
        values |= {"station": "", "exempt": recruit.station}
    # They share one input, because Django limits how many a request may have.
    filled = {name: as_cell(value) for name, value in extras.items() if as_cell(value)}
    if filled:
        values["extras"] = json.dumps(filled, ensure_ascii=False)
    return {name: as_cell(value) for name, value in values.items()}


def _read_hidden_inputs(inputs: Mapping[str, str]) -> dict[str, Any]:
    try:
        cells = json.loads(inputs.get("extras", "{}"))
    except (ValueError, RecursionError) as error:
        raise Unreadable(DAMAGED) from error
    if not isinstance(cells, dict) or not all(_is_text(cell) for cell in cells.values()):
        raise Unreadable(DAMAGED)
    return {**read_extras(cells), **read_numbers(inputs)}


def _is_text(cell: object) -> bool:
    """JSON can spell a null or half of a character, which no database can store."""
    return isinstance(cell, str) and not re.search("[\0\ud800-\udfff]", cell)


def _tags(values: Mapping[str, Any]) -> list[Tag]:
    tags = [
        Tag(column.tag.format(values[name]), column.secret)
        for name, column in EXTRAS.items()
        if values.get(name)
    ]
    for name, tag in NUMBER_TAGS.items():
        if values[name] is not None:
            tags.append(Tag(tag.format(values[name]), secret=False))
    return tags
