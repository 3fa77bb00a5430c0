"""The text of a workbook's cells, a row at a time, as the referee sees it."""

import io
import posixpath
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from defusedxml import ElementTree as defused

from campaigns import limits
from campaigns.roster.reading import Unreadable, check_length


class Merge(NamedTuple):
    """Rows are numbered from 1 and columns from 0. Both ends are included."""

    top: int
    left: int
    bottom: int
    right: int
    text: str


class SheetRow(NamedTuple):
    """A row that is not empty."""

    number: int
    cells: list[str]
    hidden: bool
    unclear: set[int]  # The columns that have a formula but not its value, or are merged over.


# A sheet's title, whether it is hidden, and its rows. A hidden sheet has none.
SheetRows = tuple[str, bool, list[SheetRow]]

_BYTES_A_CELL = 32
_TRUE = ("1", "true")
_EXCEL = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class Budget:
    """A tiny file can repeat one cell a billion times, so cells are counted as they are read."""

    def __init__(self, size: int) -> None:
        self.left = size

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise Unreadable(
                f"This workbook unpacks to more than {limits.WORKBOOK_UNPACKED // limits.MEGABYTE}"
                " MB. Copy the roster into a new workbook, or save it as CSV."
            )

    def spend_on(self, cells: list[str], times: int = 1) -> None:
        self.spend((max(len(cells), 1) * _BYTES_A_CELL + sum(map(len, cells))) * times)


def refuse_doctypes(archive: zipfile.ZipFile) -> None:
    """A DOCTYPE can expand a few bytes to gigabytes, and openpyxl has no switch to refuse it."""
    for name in archive.namelist():
        with archive.open(name) as part, suppress(defused.ParseError):
            # A DOCTYPE can only come before the first element. No reader opens a picture.
            if not name.lower().endswith(".svg"):
                next(defused.iterparse(part, ["start"], forbid_dtd=True))


@dataclass
class Layout:
    """What openpyxl's streaming reader does not tell of a sheet."""

    # Each row's width up to its last value. openpyxl's rows include empty cells with borders.
    widths: dict[int, int] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)
    # For each formula, by row and column: whether it has saved an empty text.
    formulas: dict[int, dict[int, bool]] = field(default_factory=dict)
    merges: list[str] = field(default_factory=list)


def excel_sheets(data: bytes, archive: zipfile.ZipFile, budget: Budget) -> Iterator[SheetRows]:
    from openpyxl import load_workbook

    # openpyxl warns of each feature that it would drop in saving, but we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    main_part = next(
        target for kind, target in _links(archive, "").values() if kind.endswith("/officeDocument")
    )
    settings = defused.fromstring(archive.read(main_part))
    # A program that can't calculate saves 0 for every formula, and asks Excel to put it right.
    uncalculated = any(
        each.get("fullCalcOnLoad") in _TRUE for each in settings.iter(f"{_EXCEL}calcPr")
    )
    links = _links(archive, main_part)
    link_of = {each.get("name"): each.get(_LINK_ID) for each in settings.iter(f"{_EXCEL}sheet")}
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            _, part = links[link_of[sheet.title]]
            layout = _layout(archive, part, budget)
            yield sheet.title, False, _excel_rows(sheet, layout, budget, uncalculated)
        else:
            yield sheet.title, True, []


def _links(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by its id."""
    folder, name = posixpath.split(part)
    by_id = {}
    for link in defused.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        path = posixpath.normpath(posixpath.join(folder, link.get("Target")))
        by_id[link.get("Id")] = (link.get("Type"), path.lstrip("/"))
    return by_id


def _layout(archive: zipfile.ZipFile, part: str, budget: Budget) -> Layout:
    from openpyxl.utils.cell import coordinate_to_tuple

    layout = Layout()
    number = 0
    with archive.open(part) as source:
        for _, element in iterparse(source):
            if element.tag == f"{_EXCEL}mergeCell":
                layout.merges.append(element.get("ref", ""))
            if element.tag != f"{_EXCEL}row":
                continue
            budget.spend((len(element) + 1) * _BYTES_A_CELL)
            number = int(float(element.get("r", number + 1)))
            if element.get("hidden") in _TRUE or float(element.get("ht", 1)) == 0:
                layout.hidden.add(number)
            column = 0
            for cell in element:
                column = (
                    coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                )
                if len(cell):
                    layout.widths[number] = column
                if cell.find(f"{_EXCEL}f") is not None:
                    has_text = cell.get("t") == "str" and cell.find(f"{_EXCEL}v") is not None
                    layout.formulas.setdefault(number, {})[column - 1] = has_text
            element.clear()
    return layout


def _excel_rows(sheet: Any, layout: Layout, budget: Budget, uncalculated: bool) -> list[SheetRow]:
    from openpyxl.utils.cell import range_boundaries

    # The size that a sheet declares may be wrong, or take in a million empty rows.
    sheet.reset_dimensions()
    rows: dict[int, SheetRow] = {}
    last = max(layout.widths, default=1)
    widest = max(layout.widths.values(), default=1)
    for number, row in enumerate(sheet.iter_rows(max_row=last, max_col=widest), 1):
        cells = [_excel_text(cell) for cell in row[: layout.widths.get(number, 0)]]
        budget.spend_on(cells)
        if any(cells):
            check_length(len(rows) + 1)
            unsaved = {
                column
                for column, has_text in layout.formulas.get(number, {}).items()
                if _is_unsaved(cells[column], has_text, uncalculated)
            }
            rows[number] = SheetRow(number, cells, number in layout.hidden, unsaved)
    merges = []
    for area in layout.merges:
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(area))
        row = rows.get(top)
        text = "".join(row.cells[left - 1 : left]) if row else ""
        if text or (row and left - 1 in row.unclear):
            merges.append(Merge(top, left - 1, bottom, right - 1, text))
    return _with_merges(list(rows.values()), merges, budget)


def _is_unsaved(text: str, has_text: bool, uncalculated: bool) -> bool:
    """Whether a formula's cell lacks its calculated value."""
    if text:
        return uncalculated and text == "0"
    return uncalculated or not has_text


def _with_merges(rows: list[SheetRow], merges: list[Merge], budget: Budget) -> list[SheetRow]:
    """A merge may take in the whole sheet, so it is followed only as far as there is text."""
    width = max((len(row.cells) for row in rows), default=0)
    for merge in merges:
        columns = range(merge.left, min(merge.right + 1, width))
        first = bisect_left(rows, merge.top, key=_number)
        for row in rows[first : bisect_right(rows, merge.bottom, key=_number)]:
            budget.spend(max(len(columns), 1) * (_BYTES_A_CELL + len(merge.text)))
            row.unclear.update(columns[1:])
            row.cells.extend([""] * (merge.left + 1 - len(row.cells)))
            # A cell that is merged downwards applies to each of its rows.
            if merge.text and row.cells[merge.left] in ("", merge.text):
                row.cells[merge.left] = merge.text
            else:
                row.unclear.add(merge.left)
    return rows


def _number(row: SheetRow) -> int:
    return row.number


def _excel_text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if type(cell.value) in (int, float):
        return _number_text(
            cell.value, "%" in cell.number_format and '"%' not in cell.number_format
        )
    return str(cell.value).strip()


def _number_text(number: float, is_percentage: bool) -> str:
    if is_percentage:
        return f"{number * 100:g}%"
    return str(number).removesuffix(".0")


def open_document_sheets(archive: zipfile.ZipFile, budget: Budget) -> Iterator[SheetRows]:
    """The libraries for ODS load a whole document, and write out every repeated row."""
    hidden_styles = set()
    rows: list[SheetRow] = []
    merges: list[Merge] = []
    number = 1
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_STYLE}style":
                if any(part.get(f"{_TABLE}display") == "false" for part in element):
                    hidden_styles.add(element.get(f"{_STYLE}name"))
            elif element.tag == f"{_TABLE}table-row":
                times = _count(element, f"{_TABLE}number-rows-repeated")
                cells, unsaved = _open_document_cells(element, budget)
                merges += _open_document_merges(element, number, times, budget)
                if cells:
                    budget.spend_on(cells, times - 1)
                    check_length(len(rows) + times)
                    hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
                    rows += [
                        SheetRow(number + copy, list(cells), hidden, set(unsaved))
                        for copy in range(times)
                    ]
                number += times
                element.clear()
            elif element.tag == f"{_TABLE}table":
                title = element.get(f"{_TABLE}name", "")
                if element.get(f"{_TABLE}style-name", "") in hidden_styles:
                    yield title, True, []
                else:
                    yield title, False, _with_merges(rows, merges, budget)
                rows = []
                merges = []
                number = 1


def _open_document_cells(row: Element, budget: Budget) -> tuple[list[str], set[int]]:
    """A row's cell texts, and the columns of formulas that have no saved value."""
    cells: list[str] = []
    unsaved: set[int] = set()
    # LibreOffice pads each row with empty cells, which count only if something follows them.
    empty = 0
    for cell in row:
        times = _count(cell, f"{_TABLE}number-columns-repeated")
        text = _open_document_text(cell)
        if text:
            budget.spend(empty * _BYTES_A_CELL)
            budget.spend_on([text], times)
            cells += ["" for _ in range(empty)]
            cells += [text for _ in range(times)]
            empty = 0
        else:
            if _lacks_its_value(cell):
                budget.spend_on([], times)
                unsaved.update(range(len(cells) + empty, len(cells) + empty + times))
            empty += times
    return cells, unsaved


def _lacks_its_value(cell: Element) -> bool:
    gave_empty_text = f"{_OFFICE}string-value" in cell.attrib or cell.find(f"{_TEXT}p") is not None
    return f"{_TABLE}formula" in cell.attrib and not gave_empty_text


def _open_document_merges(row: Element, top: int, times: int, budget: Budget) -> Iterator[Merge]:
    left = 0
    for cell in row:
        down = _count(cell, f"{_TABLE}number-rows-spanned")
        across = _count(cell, f"{_TABLE}number-columns-spanned")
        if down * across > 1 and ((text := _open_document_text(cell)) or _lacks_its_value(cell)):
            budget.spend_on([text], times)
            check_length(times)
            for first in range(top, top + times):
                yield Merge(first, left, first + down - 1, left + across - 1, text)
        left += _count(cell, f"{_TABLE}number-columns-repeated")


def _open_document_text(cell: Element) -> str:
    value = cell.get(f"{_OFFICE}value")
    if value is not None:
        return _number_text(float(value), cell.get(f"{_OFFICE}value-type") == "percentage")
    for space in cell.iter():
        if space.tag in (f"{_TEXT}s", f"{_TEXT}tab"):
            space.text = " "
        elif space.tag == f"{_TEXT}line-break":
            space.text = "\n"
    paragraphs = ["".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p")]
    stored = cell.get(f"{_OFFICE}string-value") or cell.get(f"{_OFFICE}boolean-value")
    return (stored or "\n".join(paragraphs)).strip()


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)
