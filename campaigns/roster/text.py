"""Reading plain text: a table if it has headings, and otherwise lists and stat blocks."""

import re
from collections.abc import Iterator
from itertools import count, pairwise
from operator import itemgetter

from campaigns.roster import markup
from campaigns.roster.cells import SEPARATORS, Row, split_table
from campaigns.roster.columns import Columns, find_columns, is_figure
from campaigns.roster.people import read_people
from campaigns.roster.reading import Outcome, Recruit, Source, Written, check_length
from campaigns.roster.stats import UPP, parse_stat
from campaigns.roster.table import read_table

_LONGEST_HEADINGS = 5_000
_MOST_TITLE_LINES = 200
# Two or more of a number up to 100 or one hex digit, and nothing else. At least one is a number.
_STAT = r"(?:100|[0-9]{1,2}|[A-HJ-NP-Za-f])"
BARE_STATS = rf"(?=[^0-9]*+[0-9])[\s,;]*+{_STAT}(?:[\s,;]++{_STAT})++[\s,;]*+\Z"


def read_bare_stats(text: str, source: Source) -> Iterator[Outcome]:
    """Such as "7 9 A 5 8", for a table of strangers."""
    names = (f"Person {number}" for number in count(1))
    unused = (name for name in names if name not in source.names_taken)
    for number, line in enumerate(text.splitlines(), 1):
        for stat in re.findall(_STAT, line):
            written = Written(f"line {number}", stat)
            yield Recruit(next(unused), parse_stat(stat), written=(written,))


def read_plain_text(text: str, source: Source) -> Iterator[Outcome]:
    lines = text.splitlines()
    filled = [index for index, line in enumerate(lines) if line and not markup.is_blank(line)]
    headings = _find_headings(lines, filled[: _MOST_TITLE_LINES + 1], source)
    if headings is None:
        check_length(len(filled))
        return read_people(_numbered(lines, filled), source)
    start, separator = headings
    titles = [Row(f"line {index + 1}", [lines[index]]) for index in filled if index < start]
    return read_table([*titles, *split_table(lines, start, separator)], source)


def _numbered(lines: list[str], filled: list[int]) -> Iterator[tuple[str, str]]:
    """The lines that say something, each with any blank line just above it."""
    previous = -1
    for index in filled:
        if index > previous + 1:
            yield "", lines[index - 1]
        yield f"line {index + 1}", lines[index]
        previous = index


def _find_headings(lines: list[str], filled: list[int], source: Source) -> tuple[int, str] | None:
    """The line of headings, and the separator that splits it into the most that we know."""
    for index, below in pairwise([*filled, *filled[-1:]]):
        choices = [
            (len(columns.details) + len(columns.stats), mark)
            for mark in SEPARATORS
            if (columns := find_columns(_cells(lines[index], mark), source.stat_label))
            if _heads(columns, _cells(lines[below], mark))
        ]
        if choices:
            return index, max(choices, key=itemgetter(0))[1]
    return None


def _heads(columns: Columns, below: list[str]) -> bool:
    opening = next(filter(None, below), "")
    if not columns.stats and (markup.is_label(opening) or opening == UPP):
        return False  # "Name, Wenna" above "UPP, 68A975" is one person's sheet.
    if "name" in columns.details and not columns.name_is_guessed:
        return True
    # With no heading for names, this may be a list of skills, or one person's STR, DEX, END.
    has_stat = any(is_figure(cell) for at, cell in enumerate(below) if at in columns.stats)
    return has_stat and not is_figure(opening)


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip(' "') for cell in line[:_LONGEST_HEADINGS].split(separator)]
