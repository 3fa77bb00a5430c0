"""The preview of a roster, which is edited before anything is saved."""

import zlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.http import QueryDict

from campaigns import limits, roster
from campaigns.actions.crew import Newcomer
from campaigns.choices import Kind
from campaigns.forms.crew import sheet_fields
from campaigns.forms.roster_inputs import (
    HiddenValues,
    Inputs,
    first_rows,
    posted_rows,
)
from campaigns.forms.roster_matches import Match, Names, find_matches, find_repeats
from campaigns.forms.roster_secrets import read_secrets
from campaigns.roster.details import DETAILS, read_details
from campaigns.state import CampaignState, CharacterState, ShipState
from campaigns.text_input import whole_number
from rules.editions import Edition

ADD_ANOTHER = "another"
DAMAGED = "This row’s secrets could not be read. Paste or choose the roster again."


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
    carried: HiddenValues = field(default_factory=HiddenValues)
    tags: list[Tag] = field(default_factory=list)
    error: str = ""
    # A warning from checking the row, such as that the name is taken.
    remark: str = ""
    # What a tick may mean, when the campaign has someone of this name.
    choices: dict[str, str] = field(default_factory=dict)
    choice: str = ""

    @property
    def valid(self) -> bool:
        return not (self.error or any(cell.error for cell in self.cells))

    @property
    def needs_a_look(self) -> bool:
        return bool(self.carried.flag or self.remark or not self.keep or not self.valid)

    def add_remark(self, remark: str) -> None:
        self.remark = f"{self.remark} {remark}".strip()

    @property
    def names(self) -> Names:
        return Names(self.values.get("name", ""), self.values.get("public_name", ""))


class Preview:
    """Up to 2,000 editable rows, checked by the character form's own fields."""

    def __init__(
        self,
        rows: Mapping[int, Inputs],
        data: Mapping[str, Any],
        state: CampaignState,
        ship: ShipState,
        unchecked: Container[int] = (),
    ) -> None:
        """`unchecked` numbers the rows not yet reviewed, which are unticked if they look wrong."""
        self.fields = sheet_fields(state.rules)
        self.state = state
        self.ship = ship
        self.hidden = "hidden" in data
        # How many passengers the roster counts without listing them, and whether to generate them.
        self.passengers = min(whole_number(data.get("passengers", "")) or 0, limits.ABOARD)
        self.generate = "generate" in data and self.passengers > 0
        self.newcomers: list[Newcomer] = []
        self.returning: list[CharacterState] = []
        self.valid = True
        # Whether a row has changed in a way that the referee has not been asked about.
        self.undecided = False
        self.problems: list[str] = []
        self.labels = {name: str(each.label) for name, each in self.fields.items()}
        self.labels["secrets"] = "Secrets"
        # Most rows share their kind, their stat and their empty fields with many others.
        self._clean = cache(partial(_clean, self.fields))
        self.rows = [self._row(number, inputs, data) for number, inputs in rows.items()]
        names = {row.number: row.names for row in self.rows}
        matches = find_matches(names, state, ship)
        repeats = find_repeats(names)
        for row in self.rows:
            match = matches.get(row.number)
            self._offer(row, match)
            doubtful = self._remark_on_doubts(row, repeats)
            if doubtful and row.number in unchecked and not match:
                row.keep = False
            self._tick_as_asked(row, data.get("tick"))
            if row.keep:
                self._take(row, match)

    @classmethod
    def of(cls, reading: roster.Reading, state: CampaignState, ship: ShipState) -> "Preview":
        rows, problems = first_rows(reading, Kind.CREW if ship.hidden else Kind.PC)
        ticked = (number for number, row in enumerate(rows) if "keep" in row)
        unchecked = {
            number
            for number, recruit in zip(ticked, reading.recruits, strict=True)
            if not recruit.is_downloaded
        }
        offer = {"passengers": str(reading.passengers), "generate": "on"}
        preview = cls(dict(enumerate(rows)), offer, state, ship, unchecked)
        preview.problems = problems
        return preview

    @classmethod
    def posted(cls, data: QueryDict, state: CampaignState, ship: ShipState) -> "Preview":
        preview = cls(posted_rows(data), data, state, ship)
        preview.problems = data.getlist("problem")
        return preview

    @property
    def has_namesakes(self) -> bool:
        return any(row.choices for row in self.rows)

    @cached_property
    def empty_columns(self) -> set[str]:
        filled = {cell.column for row in self.rows for cell in row.cells if cell.value}
        return self.labels.keys() - filled - {"name", "stat"}

    @property
    def ticked(self) -> int:
        return sum(row.keep for row in self.rows)

    @property
    def to_look_at(self) -> int:
        lines = [line for row in self.rows for line in row.carried.above + row.carried.below]
        others = sum(line.role == "remark" for line in lines) + len(self.problems)
        return others + sum(row.needs_a_look for row in self.rows)

    def _row(self, number: int, inputs: Inputs, data: Mapping[str, Any]) -> PreviewRow:
        row = PreviewRow(number, keep="keep" in inputs, choice=inputs.get("choice", ""))
        typed = {column: inputs.get(column, "") for column in self.labels}
        try:
            row.carried = msgspec.json.decode(inputs.get("extras", "{}"), type=HiddenValues)
        except ValueError:
            row.carried.is_damaged = True
        row.values, faults = read_details(row.carried.cells)
        row.error = DAMAGED if row.carried.is_damaged else " ".join(faults.values())
        # A number whose rule is off has no box. It is kept in case the rule is turned on.
        row.tags = [
            Tag(DETAILS[name].tag.format(value), DETAILS[name].is_secret)
            for name, value in row.values.items()
            if value and name not in self.labels
        ]
        # roster.js ticks a row as it is edited. Without it, an edit would be dropped unnoticed.
        was_edited = row.carried.seen not in ("", _checksum(typed.values()))
        if was_edited and not row.keep and not data.get("scripted"):
            row.keep = self.undecided = True
            row.add_remark("You edited this row, so it has been ticked.")
        if row.keep and data.get("kind") in Kind.values:
            typed["kind"] = data["kind"]
        row.carried.seen = _checksum(typed.values())
        for column, label in self.labels.items():
            values, error = self._clean(column, typed[column])
            row.values |= values
            row.cells.append(Cell(f"{column}-{number}", column, label, typed[column], error))
        return row

    def _remark_on_doubts(self, row: PreviewRow, repeats: Mapping[int, int]) -> bool:
        """Whether the row should wait for the referee's tick."""
        doubtful = not row.valid
        edition = self.state.rules.edition
        stat = row.values.get("stat")
        if stat is not None and stat not in _likely_stats(edition, row.values.get("dice_count")):
            row.add_remark(f"{edition.stat_label} {stat} is unlikely in this game.")
            doubtful = True
        if row.number in repeats:
            row.add_remark("Another row has this name too.")
            if repeats[row.number] != row.number:
                doubtful = True
        return doubtful

    def _tick_as_asked(self, row: PreviewRow, asked: str | None) -> None:
        if asked == "none":
            row.keep = False
        elif asked == "all" and row.valid and row.choice != ADD_ANOTHER:
            row.keep = True

    def _offer(self, row: PreviewRow, match: Match | None) -> None:
        """Say who has this row's name. Only the referee's own choice adds a second of them."""
        if match is None:
            if row.keep and row.choice not in ("", ADD_ANOTHER):
                # The name was edited, so the row is not the person who was to be brought aboard.
                self.undecided = True
                row.add_remark("Nobody in the campaign has this name, so this adds someone new.")
            return
        person = match.person
        row.add_remark(self._whereabouts(match))
        can_return = match.first and person.ship_id != self.ship.id
        if can_return:
            row.choices[person.uid] = f"Bring {person.name} aboard, with their secrets and history"
        exposed = can_return and _lacks_cover(person, row)
        if exposed:
            row.add_remark("Bringing them aboard shows players who they are.")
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


def _likely_stats(edition: Edition, dice_count: int | None) -> range:
    """What the game's dice can roll, with room for training and for aliens."""
    if edition.die == 100:
        return range(15, 101)
    dice = edition.dice_for(dice_count)
    return range(max(dice - 1, 1), 6 * dice + 4)


def _lacks_cover(person: CharacterState, row: PreviewRow) -> bool:
    """Whether bringing them aboard would show players someone whom the row keeps secret."""
    if person.hidden:
        return False
    if row.values.get("hidden"):
        return True
    return bool(row.names.public_name and not person.public_name)


def _clean(
    fields: Mapping[str, forms.Field], column: str, text: str
) -> tuple[Mapping[str, Any], str]:
    """The values that one cell gives a new character, and its error if it is invalid."""
    try:
        if column == "secrets":
            return read_secrets(text), ""
        return {column: fields[column].clean(text)}, ""
    except forms.ValidationError as invalid:
        return {}, " ".join(invalid.messages)


def _checksum(typed: Iterable[str]) -> str:
    return f"{zlib.crc32(repr(list(typed)).encode()):x}"
