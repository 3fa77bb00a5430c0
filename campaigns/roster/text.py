"""Reading plain text: a table if it has headings, and otherwise one character a line."""

import re
from collections.abc import Iterator

from campaigns.roster.cells import SEPARATORS, split_table
from campaigns.roster.columns import Columns, find_columns
from campaigns.roster.lines import read_lines
from campaigns.roster.reading import Outcome, Source, check_length
from campaigns.roster.table import ABOVE_HEADINGS, read_table

_BLANK = re.compile(rf'[\s"{SEPARATORS}]*')
_LONGEST_HEADINGS = 5_000
_MOST_TITLE_LINES = 200


def read_plain_text(text: str, source: Source) -> Iterator[Outcome]:
    lines = text.splitlines()
    filled = [index for index, line in enumerate(lines) if line and not _BLANK.fullmatch(line)]
    top = filled[:_MOST_TITLE_LINES]
    start = next((index for index in top if _is_headings(lines[index], source)), None)
    if start is None:
        check_length(len(filled))
        yield from read_lines(((f"line {index + 1}", lines[index]) for index in filled), source)
        return
    for index in filled[: filled.index(start)]:
        yield source.problem(f"line {index + 1}", lines[index], ABOVE_HEADINGS)
    separator = _separator(lines[start], source)
    yield from read_table(split_table(lines, start, separator), source)


def _is_headings(line: str, source: Source) -> bool:
    return _columns(line, SEPARATORS, source) is not None


def _separator(headings: str, source: Source) -> str:
    """The mark that splits this line into the most headings that we know."""

    def known_headings(mark: str) -> int:
        columns = _columns(headings, mark, source)
        if columns is None:
            return 0
        return len(columns.details) + len(columns.stats)

    return max((mark for mark in SEPARATORS if mark in headings), key=known_headings)


def _columns(line: str, separators: str, source: Source) -> Columns | None:
    cells = [cell.strip(' "') for cell in re.split(f"[{separators}]", line[:_LONGEST_HEADINGS])]
    return find_columns(cells, source.stat_label)
