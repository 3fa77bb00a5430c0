"""Which reader a roster goes to. A new format is one more row in one of the two tables."""

import math
import re
from collections.abc import Callable, Iterable, Set

from campaigns import limits
from campaigns.roster.character_files import read_json
from campaigns.roster.reading import Outcome, Reading, Source, Unreadable, gather
from campaigns.roster.text import BARE_STATS, read_bare_stats, read_plain_text
from campaigns.roster.workbook import read_workbook

# Likeliest first. Left to try every code page, the decoder turns a short file's Núñez into Núńez.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FENCED_JSON = re.compile(r'```\w*+(\s*+[{\[]\s*+["{].*)```', re.DOTALL)
_NOT_A_ROSTER = (
    "This holds characters that are not text, so it is damaged or not a roster. Use CSV, TSV or "
    "plain text (saved as UTF-8), XLSX, ODS, a Foundry export or a GURPS Character Sheet file."
)


def _refuse(reason: str) -> Callable[[object, Source], Iterable[Outcome]]:
    def refuse(content: object, source: Source) -> Iterable[Outcome]:
        raise Unreadable(reason)

    return refuse


# A format is known by how it starts, because files get renamed and pasted text has no name.
BINARY_FORMATS: dict[bytes, Callable[[bytes, Source], Iterable[Outcome]]] = {
    b"PK\x03\x04": read_workbook,
    b"\xd0\xcf\x11\xe0": _refuse(
        "This is an old Office file, or one with a password. Save it as XLSX or CSV, with no "
        "password."
    ),
    b"%PDF": _refuse("A PDF can't be read. Copy the characters' lines from it and paste them."),
}
TEXT_FORMATS: dict[str, Callable[[str, Source], Iterable[Outcome]]] = {
    r'\s*(?:\{\s*(?:["}]|$)|\[\s*["{\[\]])': read_json,
    r"(?i)\s*<(?:\?xml|root\b|gca|character\b)": _refuse(
        "This is XML, which can't be read. Save a spreadsheet as XLSX or CSV, and an old GURPS "
        "Character Sheet file in a current version. From Fantasy Grounds or GURPS Character "
        "Assistant, paste the character as text."
    ),
    r"(?i)\s*(?:\{\\rtf|<!doctype|<html)": _refuse(
        "This is formatted text. Copy the characters' lines from it and paste them."
    ),
    BARE_STATS: read_bare_stats,
    r"[^\0]*+\0": _refuse(_NOT_A_ROSTER),
}


def read_text(
    text: str, stat_label: str | None = None, names_taken: Set[str] = frozenset()
) -> Reading:
    """Never raises: whatever can't be read is listed with its reason."""
    source = Source("", stat_label, names_taken)
    # This also replaces any half of a character, which can't be stored or shown.
    data = text.encode(errors="replace")
    return _reading(source, len(data), lambda: _read_text(data.decode(), source))


def read_file(name: str, data: bytes, stat_label: str | None = None) -> Reading:
    """Never raises: whatever can't be read is listed with its reason."""
    source = Source(name, stat_label)
    return _reading(source, len(data), lambda: _read_bytes(data, source))


def _reading(source: Source, size: int, read: Callable[[], Iterable[Outcome]]) -> Reading:
    try:
        _check_size(size)
        reading = gather(read())
        if not (reading.recruits or reading.problems or reading.passengers):
            raise Unreadable("Nobody is listed here. Add a line for each person: “Oskar, 9”.")
    except Unreadable as reason:
        return Reading([source.problem("", "", str(reason))])
    return reading


def _check_size(size: int) -> None:
    if size > limits.ROSTER_FILE:
        raise Unreadable(
            f"This is larger than {limits.ROSTER_FILE // limits.MEGABYTE} MB, the most that a "
            "roster can be. Take out pictures and other sheets, or save just the roster as CSV."
        )


def _read_bytes(data: bytes, source: Source) -> Iterable[Outcome]:
    for start, read in BINARY_FORMATS.items():
        if data.startswith(start):
            return read(data, source)
    return _read_text(_decode(data), source)


def _read_text(text: str, source: Source) -> Iterable[Outcome]:
    text = text.lstrip("\ufeff")
    if fenced := _FENCED_JSON.fullmatch(text.strip()):
        text = fenced[1]
    for start, read in TEXT_FORMATS.items():
        if re.match(start, text):
            return read(text, source)
    return read_plain_text(text, source)


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A list of alien names looks like no language, so the decoder's own ranking is no guide.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not matches:
        raise Unreadable(_NOT_A_ROSTER)
    return str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))
