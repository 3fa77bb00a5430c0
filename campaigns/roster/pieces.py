"""Taking a line apart, when no headings say what is what."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.roster import stats

WORDS = "words"
NUMBER = "number"
OTHER = "other"
DETAILS = ("dice_count", "dm", "void_score")

_GAP = r"(?:[ ]?[:=][ ]?|[ ])"
# All of 9.5 or 7/9, so that it is refused whole and not read in part.
_VALUE = r"(?:[-−]?\d+(?:[.,/]\d+)*\w*|(?-i:[A-Z])(?![\w'’.]\w|\w))"
_MARKS = re.compile(
    rf"""(?<![\w/])(?:
        STR[ ]?/[ ]?STA{_GAP}?\d+[ ]?/[ ]?(?P<STA>{_VALUE})
      | (?P<label>{"|".join(stats.LABELS)})\.?(?:{_GAP}|(?<!\d)(?=\d{{1,3}}\b))(?P<stat>{_VALUE})
      | (?:personal[ ])?DM{_GAP}?(?P<dm>[-+−–]?\d+)
      | (?:Void(?:[ ]score)?|(?:^|(?<=\d[ ]))score){_GAP}(?P<void_score>{_VALUE})
      | (?:^|(?<=\()|(?<=\d[ ])|(?=\dD[ ]C3))(?P<dice_count>\d)(?-i:D|[dD]6)(?![\w+-])
      | (?P<other>(?:{"|".join(stats.OTHER_FIGURES)}|[KM]?Cr)\.?{_GAP}\d+(?:[,.]\d+)*
            | \d+(?:,\d+)*[ ](?:terms?|credits|Cr)\b)
      | (?P<announced>UPP{_GAP}?[\[(]?)?(?<!\#)(?P<UPP>[0-9A-Z]{{6}})(?:-[0-9A-Z]{{1,3}})?(?!\w)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"[a-fA-HJ-NP-Z]|[A-F]{6}|[-+−]?\d[\d.,]*(?:[eE]\+?\d+)?|\d+ ?\([-+−–]?\d\)")


class Piece(NamedTuple):
    """The sort is WORDS, NUMBER, OTHER, one of DETAILS, or a stat's label."""

    sort: str
    text: str

    @property
    def may_be_stat(self) -> bool:
        return self.sort not in (WORDS, OTHER, *DETAILS)


def pieces_of(cell: str) -> Iterator[Piece]:
    start = 0
    for match in _MARKS.finditer(cell):
        if mark := _mark(match):
            yield from _plain(cell[start : match.start()].rstrip(" ,:;([-–—"), start)
            yield mark
            start = match.end()
    yield from _plain(cell[start:], start)


def _mark(match: re.Match[str]) -> Piece | None:
    sort = str(match.lastgroup)
    if sort == "stat":
        return Piece(str(stats.canonical(match["label"])), match[sort])
    if sort == stats.UPP and not _is_surely_upp(match):
        return None
    return Piece(sort, match[sort])


def _is_surely_upp(match: re.Match[str]) -> bool:
    """Names (Deedee), serial numbers (TK4210) and words (DECADE) also have six characters."""
    text = match[stats.UPP]
    if not stats.is_upp(text):
        return False
    if match["announced"] or (match.string[: match.start()].endswith("[") and text.isupper()):
        return True
    past_hex = sum(digit > "F" for digit in text.upper())
    return not text.isalpha() and past_hex <= 1 and text in (text.upper(), text.lower())


def _plain(text: str, start: int) -> Iterator[Piece]:
    if start:
        # What trails a figure in its cell is commentary, such as a career or a bracket.
        yield Piece(OTHER, text)
    elif _NUMBER.fullmatch(text):
        yield Piece(NUMBER, text)
    elif text:
        yield Piece(WORDS, text)
