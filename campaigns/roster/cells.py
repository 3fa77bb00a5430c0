"""Splitting text into cells."""

import csv
import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from campaigns.roster import markup
from campaigns.roster.reading import Written, check_length

# In order of preference. The comma is last, because it is often part of a name.
SEPARATORS = "\t|;,"


@dataclass
class Row:
    place: str
    cells: list[str]
    # The lines of text that it was split from, if it is not from a sheet.
    lines: tuple[Written, ...] = ()
    is_hidden: bool = False
    # The columns whose text is unknown: under a merged cell, or a formula with no saved value.
    unclear: set[int] = field(default_factory=set)

    def doubt(self, concealing: Set[int] | None = None) -> str:
        """Why to hide this person, if at all. `concealing` is the secret columns, if known."""
        if self.is_hidden:
            return "This row is hidden in the sheet, so they are hidden."
        if self.unclear if concealing is None else self.unclear & concealing:
            return (
                "A merged cell, or a formula with no saved value, may hold a secret here, so they "
                "are hidden. Unmerge it, or open the workbook and save it again."
            )
        return ""

    @property
    def written(self) -> tuple[Written, ...]:
        return self.lines or (Written(self.place, self.text),)

    @property
    def text(self) -> str:
        return ", ".join(cell for cell in self.cells if cell)


def split_table(lines: Sequence[str], start: int, separator: str) -> Iterator[Row]:
    """The rows from the headings at lines[start] on. A quoted cell may run over several lines."""
    rows = 0
    while start < len(lines):
        if markup.is_blank(lines[start]):
            start += 1
            continue
        cells, taken = _next_row(lines, start, separator)
        if separator == "|":
            cells = [markup.without_emphasis(cell) for cell in cells]
        rows += 1
        check_length(rows)
        written = tuple(
            Written(f"line {index + 1}", lines[index])
            for index in range(start, start + taken)
            if index == start or not markup.is_blank(lines[index])
        )
        yield Row(f"line {start + 1}", cells, lines=written)
        start += taken


def _next_row(lines: Sequence[str], start: int, separator: str) -> tuple[list[str], int]:
    ahead = (lines[index] + "\n" for index in range(start, len(lines)))
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error:
        # The quotation mark belongs to a name ("Doc" Okoro), and must not swallow later lines.
        cells = lines[start].split(separator)
        return [re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in cells], 1
