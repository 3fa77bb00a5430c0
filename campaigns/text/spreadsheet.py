"""CSV that opens correctly in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet would run these as formulas, or turn 007 and 787E76 into other numbers.
# Apostrophes ahead of them count too, so that unguard() takes off only the one that we added.
_NEEDS_GUARD = re.compile(r"'*(?:\s*[-=+@＝＋－＠]|[\t\r]|0\d+\Z|\d+[eE]\d+\Z)")


def to_csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([_guard(cell) for cell in row] for row in rows)
    # Without the byte-order mark, Excel reads the file in the computer's own code page.
    return out.getvalue().encode("utf-8-sig", errors="replace")


def unguard(cell: str) -> str:
    """The text that to_csv() was given for this cell."""
    if _NEEDS_GUARD.match(cell):
        return cell.removeprefix("'")
    return cell


def _guard(cell: str | int | None) -> str | int | None:
    if isinstance(cell, str) and _NEEDS_GUARD.match(cell):
        return f"'{cell}"
    return cell
