"""Reading XLSX and ODS workbooks."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from campaigns import limits
from campaigns.roster.cells import Row
from campaigns.roster.columns import find_columns
from campaigns.roster.groups import group_kind
from campaigns.roster.people import read_people
from campaigns.roster.reading import Outcome, Source, Unreadable, check_length
from campaigns.roster.sheets import Budget, SheetRows, excel_sheets, open_document_sheets
from campaigns.roster.table import read_table

_HIDDEN = "This sheet is hidden. To read it, unhide it."
_NO_HEADINGS = "This sheet has no headings. If it lists people, add a row such as Name, Stat."


class Sheet(NamedTuple):
    title: str
    hidden: bool
    rows: list[Row]


def read_workbook(data: bytes, source: Source) -> Iterator[Outcome]:
    sheets = _open(data)
    for sheet in sheets:
        if sheet.hidden:
            yield source.problem(f"sheet {sheet.title}", "", _HIDDEN)
    filled = [sheet for sheet in sheets if sheet.rows]
    tables = {sheet.title for sheet in filled if _has_headings(sheet.rows, source)}
    for sheet in filled:
        kind = group_kind(sheet.title)
        if sheet.title in tables:
            yield from read_table(sheet.rows, source, kind)
        elif kind or (sheet is filled[0] and not tables):
            lines = [(row.place, "\t".join(row.cells)) for row in sheet.rows]
            yield from read_people(lines, source, kind)
        else:
            # Beside a roster, "Grain, 40" is the cargo.
            yield source.problem(f"sheet {sheet.title}", sheet.rows[0].text, _NO_HEADINGS)


def _has_headings(rows: list[Row], source: Source) -> bool:
    return any(find_columns(row.cells, source.stat_label) for row in rows)


def _open(data: bytes) -> list[Sheet]:
    try:
        return _load(data)
    except Unreadable:
        raise
    except Exception as error:  # Damage surfaces as any of a dozen errors.
        raise Unreadable(
            "This file is damaged, or is not an XLSX or ODS workbook. Open it, and save it "
            "again as XLSX, ODS or CSV."
        ) from error


def _load(data: bytes) -> list[Sheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        Budget(limits.WORKBOOK_UNPACKED).spend(sum(part.file_size for part in archive.infolist()))
        budget = Budget(limits.WORKBOOK_UNPACKED)
        if "content.xml" in archive.namelist():
            return _collect(open_document_sheets(archive, budget))
    return _collect(excel_sheets(data, budget))


def _collect(found: Iterator[SheetRows]) -> list[Sheet]:
    sheets = []
    count = 0
    for title, hidden, rows in found:
        sheet = Sheet(title, hidden, [])
        sheets.append(sheet)
        for number, cells in rows:
            count += 1
            check_length(count)
            sheet.rows.append(Row(f"sheet {title}, row {number}", cells))
    return sheets
