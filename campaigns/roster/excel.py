"""The sheets of an XLSX workbook.

openpyxl gives the values. Its streaming reader tells nothing of hidden rows, merges or unsaved
formulas, any of which can conceal a secret, so those are read from the XML.
"""

import io
import posixpath
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import fromstring, iterparse

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from campaigns.roster.sheets import BYTES_A_CELL, Budget, Sheet, number_text

_TRUE = ("1", "true")
_EXCEL = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


class RowLayout(NamedTuple):
    width: int  # Up to its last value. openpyxl's rows include empty cells with borders.
    is_hidden: bool
    formulas: dict[int, bool]  # By column, whether the formula has saved an empty text.


def sheets(data: bytes, archive: zipfile.ZipFile, budget: Budget) -> Iterator[Sheet]:
    # openpyxl warns of each feature that it would drop in saving, but we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    main_part = next(
        target for kind, target in _links(archive, "").values() if kind.endswith("/officeDocument")
    )
    settings = fromstring(archive.read(main_part))
    # A program that can't calculate saves 0 for every formula, and asks Excel to put it right.
    uncalculated = any(
        each.get("fullCalcOnLoad") in _TRUE for each in settings.iter(f"{_EXCEL}calcPr")
    )
    links = _links(archive, main_part)
    link_of = {each.get("name"): each.get(_LINK_ID) for each in settings.iter(f"{_EXCEL}sheet")}
    for values in workbook.worksheets:
        sheet = Sheet(values.title, budget, is_hidden=values.sheet_state != "visible")
        if not sheet.is_hidden:
            _, part = links[link_of[values.title]]
            with archive.open(part) as xml:
                _fill(sheet, values, _layouts(sheet, xml), uncalculated=uncalculated)
        yield sheet


def _links(archive: zipfile.ZipFile, part: str) -> dict[str | None, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by its id."""
    folder, name = posixpath.split(part)
    by_id = {}
    for link in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        path = posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
        by_id[link.get("Id")] = (link.attrib["Type"], path.lstrip("/"))
    return by_id


def _layouts(sheet: Sheet, xml: IO[bytes]) -> dict[int, RowLayout]:
    """Those of the rows that have a value, by number. It also gives the sheet its merges."""
    layouts = {}
    number = 0
    for _, element in iterparse(xml):
        if element.tag == f"{_EXCEL}mergeCell":
            area = range_boundaries(element.attrib["ref"])
            left, top, right, bottom = (bound or 1 for bound in area)
            sheet.merges.append((range(top, bottom + 1), range(left - 1, right)))
        if element.tag != f"{_EXCEL}row":
            continue
        sheet.budget.spend((len(element) + 1) * BYTES_A_CELL)
        number = int(float(element.get("r", number + 1)))
        is_hidden = element.get("hidden") in _TRUE or float(element.get("ht", 1)) == 0
        formulas = {}
        column = 0
        for cell in element:
            column = coordinate_to_tuple(cell.attrib["r"])[1] if cell.get("r") else column + 1
            if cell.find(f"{_EXCEL}f") is not None:
                has_value = cell.find(f"{_EXCEL}v") is not None
                formulas[column - 1] = has_value and cell.get("t") == "str"
            if len(cell):
                layouts[number] = RowLayout(column, is_hidden, formulas)
        element.clear()
    return layouts


def _fill(sheet: Sheet, values: Any, layouts: dict[int, RowLayout], *, uncalculated: bool) -> None:
    # The size that a sheet declares may be wrong, or take in a million empty rows.
    values.reset_dimensions()
    widest = max((layout.width for layout in layouts.values()), default=1)
    for number, row in enumerate(values.iter_rows(1, max(layouts, default=1), 1, widest), 1):
        width, is_hidden, formulas = layouts.get(number, (0, False, {}))
        cells = [_text(cell) for cell in row[:width]]
        if uncalculated:
            unsaved = {column for column in formulas if cells[column] in ("", "0")}
        else:
            unsaved = {column for column in formulas if not (cells[column] or formulas[column])}
        sheet.add(number, cells, unsaved, is_hidden=is_hidden)


def _text(cell: Any) -> str:
    if type(cell.value) in (int, float):
        is_percentage = "%" in cell.number_format and '"%' not in cell.number_format
        return number_text(cell.value, is_percentage=is_percentage)
    return "" if cell.value is None else str(cell.value).strip()
