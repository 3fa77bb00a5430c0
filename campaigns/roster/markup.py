"""Stripping formatting from text: Markdown, forum tags, bullets and table rules."""

import re

from campaigns.csv_output import unguard
from campaigns.roster import stats
from campaigns.text_input import one_line

BULLET = re.compile(r"\s*(?:[-*•–+]\s+|\d{1,4}[.)](?!\d)\s*)")
_QUOTED_CELL = re.compile(r'(^|[,;:\t] ?)"([^"]*)"(?=[,;\t]|$)')
HEADING = re.compile(r"\s*(?:#{1,6}\s|(?:\*\*|__|\[b\])[^*]+(?:\*\*|__|\[/b\]):?\s*$)")
ITALIC = re.compile(r"\s*([*_])[^*_\s][^*_]*\1\s*")
_RULE = re.compile(r'[-\s"|;,:=_*~+—─`]*')
_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)|\[/?[biu]\]|^[\s>]*#{1,6}\s|^[\s>]+|\s#+$")
_VALUE = re.compile(r"(?:\d+|[A-F])\b(?: ?/ ?\d+)?(?: ?[(\[][^)\]]*[)\]])?")


def is_blank(line: str) -> bool:
    """A rule, or a row of empty cells, says no more than an empty line."""
    return _RULE.fullmatch(line) is not None


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub("", text)


def plain(line: str) -> str:
    """The line's own words, with a tab between any cells."""
    bullet = BULLET.match(line)
    if bullet:
        line = line[bullet.end() :]
    cells = [unguard(one_line(cell)) for cell in re.split(r"[\t|]", without_emphasis(line))]
    return _QUOTED_CELL.sub(r"\1\2", "\t".join(cell for cell in cells if cell))


def pair_with_labels(above: str, below: str) -> str | None:
    """Turn "STR DEX END" above "7 8 9" into "STR 7 DEX 8 END 9"."""
    labels = re.split(r"[\s,;]+", above)
    if not all(is_label(label) for label in labels):
        return None
    values = _VALUE.findall(below)
    if len(values) != len(labels) or not _VALUE.match(below):
        return None
    return " ".join(f"{label} {value}" for label, value in zip(labels, values, strict=True))


def is_label(text: str) -> bool:
    parts = text.casefold().split("/")
    return all(part in stats.LABELS or part in stats.OTHER_FIGURES for part in parts)
