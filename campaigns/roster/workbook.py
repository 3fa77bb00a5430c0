"""Reading XLSX and ODS workbooks."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from defusedxml import DTDForbidden

from campaigns import limits
from campaigns.roster.cells import Row
from campaigns.roster.columns import find_columns
from campaigns.roster.groups import group_of_title
from campaigns.roster.people import read_people
from campaigns.roster.reading import Outcome, Source, Unreadable, check_length
from campaigns.roster.sheets import (
    Budget,
    SheetRow,
    SheetRows,
    excel_sheets,
    open_document_sheets,
    refuse_doctypes,
)
from campaigns.roster.table import as_in_a_list, read_table

_HIDDEN = "This sheet is hidden. To read it, unhide it."
_NO_HEADINGS = "This sheet has no headings. If it lists people, add a row such as Name, Stat."


class Sheet(NamedTuple):
    title: str
    hidden: bool
    rows: list[Row]


def read_workbook(data: bytes, source: Source) -> Iterator[Outcome]:
    sheets = [
        Sheet(title, hidden, [_row(title, row) for row in rows])
        for title, hidden, rows in _open(data)
    ]
    for sheet in sheets:
        if sheet.hidden:
            yield source.problem(f"sheet {sheet.title}", "", _HIDDEN)
    filled = [sheet for sheet in sheets if sheet.rows]
    tables = {sheet.title for sheet in filled if _has_headings(sheet.rows, source)}
    for sheet in filled:
        group = group_of_title(sheet.title)
        if sheet.title in tables:
            yield from read_table(sheet.rows, source, group)
        elif any(group.values()) or (sheet is filled[0] and not tables):
            yield from _read_without_headings(sheet.rows, source, group)
        else:
            # Beside a roster, "Grain, 40" is the cargo.
            yield source.problem(f"sheet {sheet.title}", sheet.rows[0].text, _NO_HEADINGS)


def _read_without_headings(
    rows: list[Row], source: Source, group: dict[str, str]
) -> Iterator[Outcome]:
    lines = [(row.place, "\t".join(row.cells)) for row in rows if not row.doubt()]
    yield from read_people(lines, source, group)
    yield from (as_in_a_list(row, group, source, row.doubt()) for row in rows if row.doubt())


def _row(title: str, row: SheetRow) -> Row:
    return Row(f"sheet {title}, row {row.number}", row.cells, (), row.hidden, row.unclear)


def _has_headings(rows: list[Row], source: Source) -> bool:
    return any(find_columns(row.cells, source.stat_label) for row in rows)


def _open(data: bytes) -> list[SheetRows]:
    try:
        return _load(data)
    except Unreadable:
        raise
    except DTDForbidden as error:
        raise Unreadable(
            "This workbook's XML has a DOCTYPE, which is not safe to read. Open it, and save it "
            "again as XLSX, ODS or CSV."
        ) from error
    except Exception as error:  # Damage surfaces as any of a dozen errors.
        raise Unreadable(
            "This file is damaged, or is not an XLSX or ODS workbook. Open it, and save it "
            "again as XLSX, ODS or CSV."
        ) from error


def _load(data: bytes) -> list[SheetRows]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        Budget(limits.WORKBOOK_UNPACKED).spend(sum(part.file_size for part in archive.infolist()))
        refuse_doctypes(archive)
        budget = Budget(limits.WORKBOOK_UNPACKED)
        if "content.xml" in archive.namelist():
            return _collect(open_document_sheets(archive, budget))
        return _collect(excel_sheets(data, archive, budget))


def _collect(loaded: Iterator[SheetRows]) -> list[SheetRows]:
    sheets = []
    count = 0
    for title, hidden, rows in loaded:
        count += len(rows)
        check_length(count)
        sheets.append((title, hidden, rows))
    return sheets
