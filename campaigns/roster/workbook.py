"""Reading XLSX and ODS workbooks."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from defusedxml import DTDForbidden
from defusedxml import ElementTree as defused

from campaigns.roster import open_document
from campaigns.roster.cells import Row
from campaigns.roster.columns import find_columns
from campaigns.roster.groups import group_of_title
from campaigns.roster.people import read_people
from campaigns.roster.reading import Outcome, Source, Unreadable
from campaigns.roster.sheets import Budget, Sheet
from campaigns.roster.table import as_in_a_list, read_table

_HIDDEN = "This sheet is hidden. To read it, unhide it."
_NO_HEADINGS = "This sheet has no headings. If it lists people, add a row such as Name, Stat."


def read_workbook(data: bytes, source: Source) -> Iterator[Outcome]:
    filled = {}
    for sheet in _open(data):
        if sheet.is_hidden:
            yield source.problem(f"sheet {sheet.title}", "", _HIDDEN)
        elif sheet.rows:
            sheet.apply_merges()
            filled[sheet.title] = list(sheet.rows.values())
    tables = {title for title, rows in filled.items() if _has_headings(rows, source)}
    for index, (title, rows) in enumerate(filled.items()):
        group = group_of_title(title)
        if title in tables:
            yield from read_table(rows, source, group)
        elif any(group.values()) or not (index or tables):
            yield from _read_without_headings(rows, source, group)
        else:
            # Beside a roster, "Grain, 40" is the cargo.
            yield source.problem(f"sheet {title}", rows[0].text, _NO_HEADINGS)


def _read_without_headings(
    rows: list[Row], source: Source, group: dict[str, str]
) -> Iterator[Outcome]:
    lines = [(row.place, "\t".join(row.cells)) for row in rows if not row.doubt()]
    yield from read_people(lines, source, group)
    yield from (as_in_a_list(row, group, source, row.doubt()) for row in rows if row.doubt())


def _has_headings(rows: list[Row], source: Source) -> bool:
    return any(find_columns(row.cells, source.stat_label) for row in rows)


def _open(data: bytes) -> list[Sheet]:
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


def _load(data: bytes) -> list[Sheet]:
    from campaigns.roster import excel  # Imported late, because openpyxl is slow to load.

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        Budget().spend(sum(part.file_size for part in archive.infolist()))
        _refuse_doctypes(archive)
        if "content.xml" in archive.namelist():
            return list(open_document.sheets(archive.open("content.xml"), Budget()))
        return list(excel.sheets(data, archive, Budget()))


def _refuse_doctypes(archive: zipfile.ZipFile) -> None:
    """A DOCTYPE can expand a few bytes to gigabytes, and openpyxl has no switch to refuse it."""
    for name in archive.namelist():
        with archive.open(name) as part, suppress(defused.ParseError):
            # A DOCTYPE can only come before the first element. No reader opens a picture.
            if not name.lower().endswith(".svg"):
                next(defused.iterparse(part, ["start"], forbid_dtd=True))
