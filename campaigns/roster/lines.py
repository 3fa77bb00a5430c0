"""Reading one character a line, as referees write them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from campaigns import limits
from campaigns.roster import stats
from campaigns.roster.cells import split_line
from campaigns.roster.columns import find_columns
from campaigns.roster.details import kind_of, recruit, refuse_total
from campaigns.roster.pieces import DETAILS, NUMBER, WORDS, Piece, pieces_of
from campaigns.roster.reading import Outcome, Recruit, Source, Unreadable
from campaigns.text.cleaning import one_line
from campaigns.text.spreadsheet import unguard

_LONGEST_LINE = 1_000
# Taking lines apart is slow, and a novel chosen by mistake should be refused at once.
_MOST_TEXT = 500 * limits.ABOARD
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d{1,4}[.)])\s+")
_LOOSE = re.compile(r"(.*[^\d\s:=(–—-])(?: ?[:=] ?| [-–—] | \(| )(\d{1,3}|[A-F])\)?")
_NO_STAT = (
    "No stat was found on this line. If it is a person, write the name, a comma and the stat, as "
    "in “Oskar, 9”."
)
_SEVERAL = (
    "There are several numbers here, and nothing says which is the stat. Keep to one person a "
    "line, and add a first row of headings, such as Name, Stat, Age."
)


def read_lines(lines: Iterable[tuple[str, str]], source: Source) -> Iterator[Outcome]:
    """Each line comes with its place in the file."""
    lines = list(lines)
    if sum(len(line) for _, line in lines) > _MOST_TEXT:
        raise Unreadable(
            "This is too much text for a list of people. Keep only their names and stats, or, "
            "if it is a table, add a first row of headings, such as Name, Stat."
        )
    # "Oskar 9" looks just like the title "Deck 2" and the skill "Pilot 2", so it is trusted
    # only in a list where nobody is written in a clearer way, and no headings say it is an age.
    loose = not any(_is_clear(line) or _heads_no_stat(line, source) for _, line in lines)
    for place, line in lines:
        try:
            yield _read_line(_with_separator(line) if loose else line, source.stat_label)
        except Unreadable as reason:
            yield source.problem(place, line, reason)


def _is_clear(line: str) -> bool:
    return any(piece.may_be_stat for piece in _take_apart(line[:_LONGEST_LINE])[0])


def _heads_no_stat(line: str, source: Source) -> bool:
    columns = find_columns(line[:_LONGEST_LINE].split(), source.stat_label)
    return columns is not None and not columns.stats


def _with_separator(line: str) -> str:
    pieces = _take_apart(line)[0] if len(line) <= _LONGEST_LINE else []
    match = len(pieces) == 1 and _LOOSE.fullmatch(pieces[0].text)
    return f"{match[1]}\t{match[2]}" if match else line


def _take_apart(line: str) -> tuple[list[Piece], str]:
    cells, separator = split_line(_BULLET.sub("", line))
    return [piece for cell in cells for piece in pieces_of(unguard(one_line(cell)))], separator


def _read_line(line: str, stat_label: str | None) -> Recruit:
    if len(line) > _LONGEST_LINE:
        raise Unreadable("This line is too long for one person. Put each on a line of their own.")
    if line.lstrip().startswith(("# ", "//")):
        raise Unreadable("This looks like a comment. If it is a person, start with the name.")
    pieces, separator = _take_apart(line)
    stat = stats.choose(_figures(pieces), stat_label)
    return refuse_total(recruit(stat, _details(pieces, separator)))


def _figures(pieces: list[Piece]) -> list[stats.Figure]:
    found = [piece for piece in pieces if piece.may_be_stat]
    if not found:
        raise Unreadable(_NO_STAT)
    # A bare number straight after a UPP is an age or the like. After a name, it may be a stat.
    after_words = any(a.sort == WORDS and b.sort == NUMBER for a, b in pairwise(pieces))
    if found[0].sort != NUMBER and not after_words:
        found = [piece for piece in found if piece.sort != NUMBER]
    sorts = {piece.sort for piece in found}
    if len(found) > 1 and (NUMBER in sorts or len(sorts) < len(found)):
        raise Unreadable(_SEVERAL)
    return [stats.Figure(*piece) for piece in found]


def _details(pieces: list[Piece], separator: str) -> dict[str, str]:
    details = {piece.sort: piece.text for piece in pieces if piece.sort in DETAILS}
    leading = [piece.text for piece in takewhile(lambda piece: piece.sort == WORDS, pieces)]
    # A comma may be part of the name (Varga, Ilse); a tab never is.
    later = takewhile(lambda words: separator == "," and not kind_of(words), leading[1:])
    name = [*leading[:1], *later]
    for piece in pieces[len(name) :]:
        if piece.sort == WORDS and not re.search(r"\d{3}|\d/\d", piece.text):
            details.setdefault("kind" if kind_of(piece.text) else "station", piece.text)
    if "".join(name).count('"') % 2:
        raise Unreadable("The name has half a pair of quotation marks. Put it all on one line.")
    return {**details, "name": ", ".join(name)}
