"""The sheets of an ODS workbook. Its libraries would write out every repeated row in memory."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from campaigns.roster.sheets import BYTES_A_CELL, Budget, Sheet, number_text

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def sheets(content: IO[bytes], budget: Budget) -> Iterator[Sheet]:
    hidden_styles = set()
    for edge, element in iterparse(content, ["start", "end"]):
        if (edge, element.tag) == ("end", f"{_STYLE}style"):
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif (edge, element.tag) == ("start", f"{_TABLE}table"):
            is_hidden = element.get(f"{_TABLE}style-name", "") in hidden_styles
            sheet = Sheet(element.get(f"{_TABLE}name", ""), budget, is_hidden=is_hidden)
            rows = range(1)
        elif (edge, element.tag) == ("end", f"{_TABLE}table-row"):
            rows = range(rows.stop, rows.stop + _count(element, "rows-repeated"))
            _add_rows(sheet, element, rows)
            element.clear()
        elif (edge, element.tag) == ("end", f"{_TABLE}table"):
            yield sheet


def _add_rows(sheet: Sheet, row: Element, numbers: range) -> None:
    cells: list[str] = []
    unsaved: set[int] = set()
    spans = []
    columns = range(0)
    for cell in row:
        columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
        text = _text(cell)
        # LibreOffice pads each row with empty cells, which count only if something follows them.
        if text or _lacks_its_value(cell):
            sheet.budget.spend((columns.stop - len(cells)) * (BYTES_A_CELL + len(text)))
            cells += [""] * (columns.start - len(cells)) + [text] * len(columns)
            unsaved.update(() if text else columns)
            across = range(columns.start, columns.start + _count(cell, "columns-spanned"))
            spans.append((_count(cell, "rows-spanned"), across))
    is_hidden = row.get(f"{_TABLE}visibility", "visible") != "visible"
    for number in numbers if cells else ():
        sheet.add(number, cells, unsaved, is_hidden=is_hidden)
        for down, across in spans:
            if down > 1 or len(across) > 1:
                sheet.merges.append((range(number, number + down), across))


def _lacks_its_value(cell: Element) -> bool:
    gave_empty_text = f"{_OFFICE}string-value" in cell.attrib or cell.find(f"{_TEXT}p") is not None
    return f"{_TABLE}formula" in cell.attrib and not gave_empty_text


def _text(cell: Element) -> str:
    if value := cell.get(f"{_OFFICE}value"):
        is_percentage = cell.get(f"{_OFFICE}value-type") == "percentage"
        return number_text(float(value), is_percentage=is_percentage)
    for space in cell.iter():
        if space.tag in (f"{_TEXT}s", f"{_TEXT}tab"):
            space.text = " "
        elif space.tag == f"{_TEXT}line-break":
            space.text = "\n"
    paragraphs = ["".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p")]
    stored = cell.get(f"{_OFFICE}string-value") or cell.get(f"{_OFFICE}boolean-value")
    return (stored or "\n".join(paragraphs)).strip()


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)
