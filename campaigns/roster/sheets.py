"""The text of a workbook's cells, a row at a time, as the referee sees it."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from campaigns import limits
from campaigns.roster.reading import Unreadable, check_length

# A row that is not empty, with its number.
NumberedRow = tuple[int, list[str]]
# A sheet's title, whether it is hidden, and its rows. A hidden sheet has none.
SheetRows = tuple[str, bool, Iterable[NumberedRow]]

_BYTES_A_CELL = 32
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


def excel_sheets(data: bytes, budget: Budget) -> Iterator[SheetRows]:
    from openpyxl import load_workbook

    # It warns of each feature that it would drop in saving, and nothing is saved.
    warnings.filterwarnings("ignore", module="openpyxl")
    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, False, _excel_rows(sheet, budget)
        else:
            yield sheet.title, True, []


def _excel_rows(sheet: Any, budget: Budget) -> Iterator[NumberedRow]:
    # The size that a sheet declares may be wrong, or take in a million empty rows.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_excel_text(cell) for cell in row]
        budget.spend_on(cells)
        if any(cells):
            yield number, cells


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
    rows: list[NumberedRow] = []
    number = 1
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_STYLE}style":
                if any(part.get(f"{_TABLE}display") == "false" for part in element):
                    hidden_styles.add(element.get(f"{_STYLE}name"))
            elif element.tag == f"{_TABLE}table-row":
                times = _count(element, f"{_TABLE}number-rows-repeated")
                cells = _open_document_cells(element, budget)
                if cells:
                    budget.spend_on(cells, times - 1)
                    check_length(len(rows) + times)
                    rows += [(number + copy, cells) for copy in range(times)]
                number += times
                element.clear()
            elif element.tag == f"{_TABLE}table":
                title = element.get(f"{_TABLE}name", "")
                if element.get(f"{_TABLE}style-name", "") in hidden_styles:
                    yield title, True, []
                else:
                    yield title, False, rows
                rows = []
                number = 1


def _open_document_cells(row: Element, budget: Budget) -> list[str]:
    cells: list[str] = []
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
            empty += times
    return cells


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
