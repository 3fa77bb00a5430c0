"""Reading XLSX and ODS workbooks."""

from collections.abc import Iterator, Sequence

from campaigns.roster.cells import Row
from campaigns.roster.columns import find_columns
from campaigns.roster.lines import read_lines
from campaigns.roster.reading import Outcome, Source, Unreadable, check_length
from campaigns.roster.table import read_table

_HIDDEN = "This sheet is hidden. To read it, unhide it."
_NO_HEADINGS = "This sheet has no headings. If it lists people, add a row such as Name, Stat."


def read_workbook(data: bytes, source: Source) -> Iterator[Outcome]:
    sheets, hidden = _open(data)
    check_length(sum(map(len, sheets.values())))
    for title in hidden:
        yield source.problem(f"sheet {title}", "", _HIDDEN)
    tables = {title for title, rows in sheets.items() if _has_headings(rows, source)}
    for number, (title, rows) in enumerate(sheets.items()):
        if title in tables:
            yield from read_table(rows, source)
        elif number == 0 and not tables:
            yield from read_lines(((row.place, _as_line(row)) for row in rows), source)
        else:
            # Beside a roster, "Grain, 40" is the cargo.
            yield source.problem(f"sheet {title}", rows[0].text, _NO_HEADINGS)


def _has_headings(rows: list[Row], source: Source) -> bool:
    return any(find_columns(row.cells, source.stat_label) for row in rows)


def _as_line(row: Row) -> str:
    return "\t".join(cell for cell in row.cells if cell)


def _open(data: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each visible sheet that has any, and the titles of the hidden sheets."""
    try:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
    except ImportError as error:  # It has no build for some systems: see requirements.txt.
        raise Unreadable(
            "Workbooks can't be read with this Python. Save the sheet as CSV, or paste its cells."
        ) from error

    from campaigns.roster.workbook_size import measured

    sheets, hidden = {}, []
    try:
        workbook = CalamineWorkbook.from_filelike(measured(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                hidden.append(sheet.name)
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                grid = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                if rows := _rows(sheet.name, grid.to_python(skip_empty_area=False)):
                    sheets[sheet.name] = rows
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    # Damage surfaces as any of a dozen errors, and a panic in the library is no Exception.
    except BaseException as error:
        raise Unreadable(
            "This file is damaged, or is not an XLSX or ODS workbook. Open it, and save it "
            "again as XLSX, ODS or CSV."
        ) from error
    return sheets, hidden


def _rows(title: str, grid: Sequence[Sequence[object]]) -> list[Row]:
    filled = [index for index, cells in enumerate(grid) if cells.count("") < len(cells)]
    check_length(len(filled))
    rows = (Row(f"sheet {title}, row {index + 1}", [*map(_text, grid[index])]) for index in filled)
    return [row for row in rows if any(row.cells)]


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()
