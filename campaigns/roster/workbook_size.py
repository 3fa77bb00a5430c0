"""Measuring a workbook before it is opened.

The workbook library lays every sheet out as a full grid, and ends the whole process if memory
runs out. One far-away cell or one repeated row makes a grid of billions from a tiny file.
"""

import io
import re
import zipfile
from collections import Counter
from xml.parsers import expat

from campaigns import limits
from campaigns.roster.reading import Unreadable

_BYTES_A_CELL = 32
_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


def measured(data: bytes) -> io.BytesIO:
    """The workbook again, holding only the parts that were measured and found to fit."""
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(repacked, "w") as kept:
        _check(sum(part.file_size for part in archive.infolist()))
        size = _OpenDocumentSize() if "content.xml" in archive.namelist() else _ExcelSize()
        for name in dict.fromkeys(archive.namelist()):
            if name.endswith((".xml", ".rels", "mimetype")):
                with archive.open(name) as part:
                    content = part.read(limits.WORKBOOK_UNPACKED)
                if content and name.endswith(".xml"):
                    size.measure(content)
                kept.writestr(name, content)
    repacked.seek(0)
    return repacked


def _check(size: int) -> None:
    if size > limits.WORKBOOK_UNPACKED:
        raise Unreadable(
            f"This workbook unpacks to more than {limits.WORKBOOK_UNPACKED // limits.MEGABYTE} MB,"
            " perhaps because of a stray cell far from the rest. Copy the roster into a new "
            "workbook, or save it as CSV."
        )


class _Size:
    """The bytes that the sheets' grids and their text would take."""

    def __init__(self) -> None:
        self.total = self.row = self.column = self.height = self.width = 0

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, given: self.start(tag.rpartition(":")[2], given)
        parser.CharacterDataHandler = self.text
        parser.Parse(content, True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        raise NotImplementedError

    def add(self, size: int) -> None:
        self.total += max(size, 0)
        _check(self.total)

    def new_sheet(self) -> None:
        self.row = self.column = self.height = self.width = 0

    def fill_cell(self) -> None:
        before = self.height * self.width
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.add((self.height * self.width - before) * _BYTES_A_CELL)


class _ExcelSize(_Size):
    def __init__(self) -> None:
        super().__init__()
        # A string is stored once, and copied into each cell that uses it.
        self.lengths: list[int] = []
        self.uses: Counter[int] = Counter()
        self.tag = ""
        self.shared = False

    def measure(self, content: bytes) -> None:
        super().measure(content)
        if self.lengths:
            stored = len(self.lengths)
            self.add(sum(self.lengths[key] * n for key, n in self.uses.items() if key < stored))
            self.uses.clear()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        if tag == "c":
            self._move_to(attributes.get("r", ""))
            self.shared = attributes.get("t") == "s"
        elif tag in ("v", "is"):
            self.fill_cell()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "sheetData":
            self.new_sheet()
        elif tag == "si":
            self.lengths.append(0)
        elif tag == "sst":
            _check(int(attributes.get("uniqueCount", 0)) * _BYTES_A_CELL)

    def text(self, text: str) -> None:
        if self.tag == "v" and self.shared and text.isdecimal():
            self.uses[int(text)] += 1
        elif self.tag == "t" and self.lengths:
            self.lengths[-1] += len(text)

    def _move_to(self, reference: str) -> None:
        if not (match := _REFERENCE.fullmatch(reference)):
            self.column += 1
            return
        self.row, self.column = int(match[2]), 0
        for letter in match[1][:8].upper():
            self.column = self.column * 26 + ord(letter) - ord("A") + 1


class _OpenDocumentSize(_Size):
    rows = copies = 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table":
            self.new_sheet()
        elif tag == "table-row":
            self.rows = max(int(attributes.get("table:number-rows-repeated", 1)), 1)
            self.row, self.column = self.row + self.rows, 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._cell(attributes)
        elif tag == "s":
            self.add(int(attributes.get("text:c", 1)) * self.copies)

    def text(self, text: str) -> None:
        self.add(len(text.strip()) * self.copies)

    def _cell(self, attributes: dict[str, str]) -> None:
        columns = max(int(attributes.get("table:number-columns-repeated", 1)), 1)
        self.column += columns
        # LibreOffice pads a sheet with a million empty rows, which cost nothing.
        values = [text for name, text in attributes.items() if re.search("value|formula", name)]
        self.copies = self.rows * columns if values else 1
        if values:
            self.fill_cell()
            self.add(max(map(len, values)) * self.copies)
