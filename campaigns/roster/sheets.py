"""Laying a sheet's cells out as rows, within the limits on a workbook's size."""

from bisect import bisect_left

from campaigns import limits
from campaigns.roster.cells import Row
from campaigns.roster.reading import Unreadable, check_length

BYTES_A_CELL = 32


class Budget:
    """A tiny file can repeat one cell a billion times, so cells are counted as they are read."""

    def __init__(self) -> None:
        self.left = limits.WORKBOOK_UNPACKED
        self.rows = 0

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise Unreadable(
                f"This workbook unpacks to more than {limits.WORKBOOK_UNPACKED // limits.MEGABYTE}"
                " MB. Copy the roster into a new workbook, or save it as CSV."
            )


class Sheet:
    def __init__(self, title: str, budget: Budget, *, is_hidden: bool) -> None:
        self.title = title
        self.budget = budget
        self.is_hidden = is_hidden
        self.rows: dict[int, Row] = {}  # By number, from 1, without the empty ones.
        self.merges: list[tuple[range, range]] = []  # Their rows, and their columns from 0.

    def add(self, number: int, cells: list[str], unsaved: set[int], *, is_hidden: bool) -> None:
        """`unsaved` is the columns that have a formula but not its value."""
        self.budget.spend((len(cells) + 1) * BYTES_A_CELL + sum(map(len, cells)))
        if any(cells):
            self.budget.rows += 1
            check_length(self.budget.rows)
            place = f"sheet {self.title}, row {number}"
            self.rows[number] = Row(place, list(cells), is_hidden=is_hidden, unclear=set(unsaved))

    def apply_merges(self) -> None:
        """A cell that is merged downwards holds for each row. One that it covers is unclear."""
        numbers = list(self.rows)
        width = max((len(row.cells) for row in self.rows.values()), default=0)
        for rows, columns in self.merges:
            left = columns.start
            top = self.rows.get(rows.start, Row("", []))
            text = "".join(top.cells[left : left + 1])
            if not text and left not in top.unclear:
                continue
            # A merge may take in the whole sheet, so it is followed only as far as there is text.
            covered = range(left + 1, min(columns.stop, width))
            first = bisect_left(numbers, rows.start)
            for number in numbers[first : bisect_left(numbers, rows.stop)]:
                self.budget.spend((len(covered) + 1) * (BYTES_A_CELL + len(text)))
                row = self.rows[number]
                row.unclear.update(covered)
                row.cells.extend([""] * (left + 1 - len(row.cells)))
                if text and row.cells[left] in ("", text):
                    row.cells[left] = text
                else:
                    row.unclear.add(left)


def number_text(number: float, *, is_percentage: bool) -> str:
    if is_percentage:
        return f"{number * 100:g}%"
    return str(number).removesuffix(".0")
